import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { uploadOrders } from "../../src/importers/upload.ts";

function* orders(count, seen) {
  try {
    for (seen.made = 1; seen.made <= count; seen.made++) yield { input: { id: seen.made } };
  } finally {
    seen.closed = true;
  }
}

test("batches go one at a time and in order, and only the next is made meanwhile", async () => {
  const [seen, log] = [{}, []];
  async function send(batch) {
    log.push(`send ${batch[0].id}`);
    await setImmediate();
    log.push(`saved, with ${seen.made - 1} made`);
    return { created: batch.length, updated: 0, unchanged: 0, refused: [] };
  }
  const { counts } = await uploadOrders(send, orders(250, seen));
  expect(counts.created).toBe(250);
  expect(log.join("; ")).toBe(
    "send 1; saved, with 200 made; send 101; saved, with 250 made; send 201; saved, with 250 made",
  );
});

test("after a batch that fails, nothing is sent and the source is closed", async () => {
  const seen = { sent: 0 };
  const send = () => Promise.reject(new Error(`batch ${++seen.sent}`));
  await expect(uploadOrders(send, orders(500, seen))).rejects.toThrow("batch 1");
  await setImmediate();
  expect(seen).toMatchObject({ sent: 1, closed: true });
});
