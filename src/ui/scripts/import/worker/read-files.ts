import { sum } from "../../../../domain/money/arithmetic.ts";
import type { ImportFile } from "../../../../importers/files/file.ts";
import { isWorkbook } from "../../../../importers/files/xlsx.ts";
import { FORMATS } from "../../../../importers/formats/index.ts";
import { BadFile } from "../../../../importers/problems.ts";
import type { Track } from "../../../../importers/progress.ts";
import { readOrders } from "../../../../importers/read-orders.ts";
import { previewOrders, saveOrders } from "../../../../importers/summary.ts";
import type { Send } from "../../../../importers/upload.ts";
import { fileWords, previewWords } from "../../../../locales/console/import.ts";
import { steps } from "../../../../locales/import/files.ts";
import type { Preview, Progress, Request } from "../messages.ts";
import { pickedFormat } from "./own-tables.ts";
import { questioner } from "./questions.ts";
import { glanceAt, reportOf } from "./report.ts";
import { memorySpool } from "./spool.ts";

/** What a tab's memory holds with room to spare. A workbook is compressed, and is unpacked whole. */
const MOST_MEGABYTES = { text: 200, workbooks: 20 };
const CHUNK_BYTES = 256 * 1024;
const STEP = 500;

const shareOfMemory = ({ name, size }: File) => size / 1e6 / MOST_MEGABYTES[isWorkbook(name) ? "workbooks" : "text"];

const chosenFile = (file: File, onRead: (bytes: number) => void): ImportFile => ({
  name: file.name,
  bytes: async () => new Uint8Array(await file.arrayBuffer()),
  async *stream() {
    for (let at = 0; at < file.size; at += CHUNK_BYTES) {
      onRead(at);
      yield new Uint8Array(await file.slice(at, at + CHUNK_BYTES).arrayBuffer());
    }
  },
});

/** Reads the files as the command does. Nothing leaves the browser until `save` is called. */
export async function readFiles(request: Request, show: (progress: Progress) => void) {
  const { files, maps, encoding, locale } = request;
  if (sum(files, shareOfMemory) > 1)
    throw new BadFile("too_large", fileWords.tooLarge(MOST_MEGABYTES.text, MOST_MEGABYTES.workbooks));

  const track: Track = async function* (label, items, count) {
    let done = 0;
    for await (const item of items) {
      if (count && done++ % STEP === 0) show({ label: label[locale], done, count });
      yield item;
    }
  };
  const chosen = files.map((file) =>
    chosenFile(file, (bytes) => show({ label: steps.reading(file.name)[locale], done: bytes, count: file.size })),
  );
  const picked = maps.map(pickedFormat);
  const { ask, questions } = questioner(request);
  const spool = memorySpool();
  const options = { ask, formats: [...FORMATS, ...picked], encoding: encoding || undefined };
  const findings = await readOrders(chosen, options, spool, track);
  for await (const found of findings.orders(steps.checking)) spool.putOrder(found);
  spool.dropRows();

  const preview: Preview = {
    ...reportOf(await previewOrders(spool.orders(), findings), locale),
    ...glanceAt(spool.orders(), request),
    questions: questions(),
    tables: findings.tables.map(({ name, format, unread }) => {
      const map = picked.includes(format) ? picked.indexOf(format) : undefined;
      const leftOut = map !== undefined && unread.length ? previewWords.leftOut(unread)[locale] : "";
      return { said: previewWords.readAs(name, format.name)[locale] + leftOut, map };
    }),
  };
  async function save(send: Send) {
    const summary = await saveOrders(spool.orders(), findings, send);
    const { created, updated, unchanged } = summary;
    return { ...reportOf(summary, locale), created, updated, unchanged };
  }
  return { preview, save };
}
