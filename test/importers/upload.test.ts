import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { uploadOrders } from "../../src/importers/upload.ts";

function* orders(count, seen) {
  for (seen.made = 1; seen.made <= count; seen.made++) yield { input: { id: seen.made } };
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

test("nothing is sent after a batch that fails", async () => {
  let sent = 0;
  const send = () => Promise.reject(new Error(`batch ${++sent}`));
  await expect(uploadOrders(send, orders(250, {}))).rejects.toThrow("batch 1");
  await setImmediate();
  expect(sent).toBe(1);
});
