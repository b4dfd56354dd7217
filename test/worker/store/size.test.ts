import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { SANDBOX } from "../../../src/connectors/sandbox.ts";
import { colleague, textOf } from "../../support/console.ts";
import { api, cron, list, setPolicy, spyOn, useShop } from "../../support/shop.ts";

useShop();

test("owners are warned once at 7 GB and once at 9, by a ticket and by email", async () => {
  const [owner] = [await colleague(), await colleague("agent@example.com", "agent")];
  await setPolicy({ email_staff: false });
  expect((await api("GET", "/status")).database_bytes).toBeGreaterThan(10_000);

  let size_after = 6.99e9;
  const statement = Object.getPrototypeOf(env.DB.prepare(""));
  const { all } = statement;
  spyOn(statement, "all").mockImplementation(async function () {
    const result = await all.call(this);
    return { ...result, meta: { ...result.meta, size_after } };
  });
  const sent = spyOn(SANDBOX.sender, "send");
  const told = async () => [
    sent.mock.calls.map(([{ to, text }]) => [to, /\d+ GB/.exec(text)[0]]),
    (await list("tickets")).length,
  ];

  await cron();
  expect(await told()).toEqual([[], 0]);

  size_after = 7e9;
  await Promise.all([cron(), cron()]);
  size_after = 8.9e9;
  await cron();
  expect(await told()).toEqual([[["owner@example.com", "7 GB"]], 1]);
  expect(textOf(await owner.get("/tickets"))).toContain("7 GB");

  for (size_after of [9e9, 8.9e9, 9.1e9]) await cron();
  expect(await told()).toEqual([
    [
      ["owner@example.com", "7 GB"],
      ["owner@example.com", "9 GB"],
    ],
    2,
  ]);
});
