import { setImmediate as breathe } from "node:timers/promises";
import { progress, spinner } from "@clack/prompts";
import type { Track } from "../../importers/progress.ts";
import { printable } from "../output.ts";

export const unseen: Track = (_label, items) => items;

const STEP = 100;
const INTERRUPTED = 130;

// The bar takes over Ctrl-C, and would exit as if all were well.
function markInterrupted(): void {
  process.exitCode = INTERRUPTED;
}

export const onTerminal: Track = async function* ({ en: label }, items, count) {
  const options = { output: process.stderr, withGuide: false, onCancel: () => process.exit(INTERRUPTED) };
  const bar = count === undefined ? undefined : progress({ ...options, max: count });
  const shown = bar ?? spinner(options);
  process.on("exit", markInterrupted);
  shown.start(printable(label));
  try {
    let done = 0;
    for await (const item of items) {
      yield item;
      if (++done % STEP) continue;
      if (bar) bar.advance(STEP, printable(`${label}: ${done} of ${count}`));
      else shown.message(printable(`${label}: ${done}`));
      // It is drawn on a timer, which work that never waits would starve.
      await breathe();
    }
  } finally {
    process.off("exit", markInterrupted);
    shown.clear();
  }
};
