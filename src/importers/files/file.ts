import { cannotOpen } from "../problems.ts";

/** As much of a browser's `File` as is read. */
export type ImportFile = {
  name: string;
  bytes(): Promise<Uint8Array>;
  stream(): AsyncIterable<Uint8Array>;
};

export const bytesOf = (file: ImportFile): Promise<Uint8Array> =>
  file.bytes().catch((error) => {
    throw cannotOpen(file.name, error);
  });
