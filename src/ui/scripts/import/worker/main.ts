// The Web Worker. It is served with the policy that allows nothing, so the code that reads files can reach no network.
import "./no-eval.ts";
import { BadFile } from "../../../../importers/problems.ts";
import type { Saved } from "../../../../importers/upload.ts";
import type { FromWorker, Request, ToWorker } from "../messages.ts";
import { columnsToPick } from "./own-tables.ts";
import { readFiles } from "./read-files.ts";

const tell = (message: FromWorker) => postMessage(message);

/** The page's next message, which must be of this type. */
const heard = <Type extends ToWorker["type"]>(_type: Type) =>
  new Promise<Extract<ToWorker, { type: Type }>>((resolve) =>
    addEventListener("message", ({ data }) => resolve(data), { once: true }),
  );

async function send(orders: object[]): Promise<Saved> {
  tell({ type: "batch", orders });
  return (await heard("saved")).saved;
}

async function run(request: Request): Promise<void> {
  try {
    const { preview, save } = await readFiles(request, (progress) => tell({ type: "progress", progress }));
    tell({ type: "preview", preview });
    await heard("save");
    tell({ type: "done", report: await save(send) });
  } catch (error) {
    if (!(error instanceof BadFile)) throw error;
    const columns = error.excerpt && columnsToPick(error.excerpt, [...request.earlier, ...request.maps.flat()]);
    tell({ type: "unreadable", cause: error.problem[request.locale], columns });
  }
}

// A rejected promise would not reach the page, and a reported error does.
heard("read")
  .then(({ request }) => run(request))
  .catch(reportError);
