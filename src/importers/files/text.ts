import chardet from "chardet";
import iconv from "iconv-lite/web";
import { fileProblems } from "../../locales/import/files.ts";
import { BadFile, cannotOpen } from "../problems.ts";
import { bytesOf, type ImportFile } from "./file.ts";

const START_LENGTH = 256 * 1024;

export const isEncoding = (name: string): boolean => iconv.encodingExists(name);

async function* byteChunks(file: ImportFile): AsyncGenerator<Uint8Array> {
  try {
    yield* file.stream();
  } catch (error) {
    throw cannotOpen(file.name, error);
  }
}

/** The text of a file that a person saved, a piece at a time. */
async function* textChunks(file: ImportFile, encoding?: string): AsyncGenerator<string> {
  const name = encoding ?? chardet.detect(await bytesOf(file)) ?? "UTF-8";
  try {
    const decoder = iconv.getDecoder(name, { fatal: true });
    for await (const bytes of byteChunks(file)) yield decoder.write(bytes);
    yield decoder.end() ?? "";
  } catch (error) {
    if (error instanceof BadFile) throw error;
    throw new BadFile("unreadable_file", fileProblems.notText(file.name, name));
  }
}

/** A file's text, and its start for a look ahead, however small the pieces that it comes in. */
export async function openText(file: ImportFile, encoding: string | undefined) {
  const chunks = textChunks(file, encoding);
  let start = "";
  while (start.length < START_LENGTH) {
    const { done, value } = await chunks.next();
    if (done) break;
    start += value;
  }
  async function* text() {
    yield start;
    yield* chunks;
  }
  return { start, text: text() };
}

export const wholeText = async (text: AsyncIterable<string>): Promise<string> => (await Array.fromAsync(text)).join("");

export const readText = (file: ImportFile, encoding?: string): Promise<string> => wholeText(textChunks(file, encoding));

/** A line ends with CR, LF or both. */
export async function* linesOf(text: AsyncIterable<string>): AsyncGenerator<string> {
  let line = "";
  let isAfterReturn = false;
  for await (const chunk of text) {
    if (!chunk) continue;
    const [end, ...others] = (isAfterReturn ? chunk.replace(/^\n/, "") : chunk).split(/\r\n|\n|\r/);
    line += end;
    for (const next of others) {
      yield line;
      line = next;
    }
    isAfterReturn = chunk.endsWith("\r");
  }
  yield line;
}
