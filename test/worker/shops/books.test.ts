import { describe, expect, test } from "vitest";
import { backUp } from "../../support/backup.ts";
import { basket, stockShop, swap } from "../../support/catalogue.ts";
import { alerts, connectShop, sweep } from "../../support/connected-shop.ts";
import { colleague, textOf } from "../../support/console.ts";
import { DAY, HOUR, POLICY, UNSHIPPED, units } from "../../support/orders.ts";
import { act, api, put, staff, useShop, wait } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en" });

const read = ({ claim_id }) => api("GET", `/claims/${claim_id}`);

test("the shop hears of each step, also of those that leave a claim's status as it was", async () => {
  const shop = connectShop();
  const payments = ["150", "100"].map((amount, at) => ({ id: `p${at}`, amount }));
  await shop.has(basket("1", { payments }));
  const claim = await (await staff()).call("request_return", { order_id: "1", items: units("s", 2) });
  const steps = [
    ["mark_paid", { payout_id: `${claim.claim_id}_p1` }],
    ["mark_paid", {}],
    ["receive", { items: units("s") }],
    ["write_off", { reason: "lost" }],
  ];
  for (const [done, [action, body]] of steps.entries()) {
    await act(claim, action.replace("_", "-"), body);
    expect(shop.told).toHaveLength(done + 2);
  }
});

test("a claim that ended before its order was live is left alone, and a replacement that staff have stays theirs", async () => {
  await stockShop();
  const order = basket("1");
  await put(order);
  const assistant = await staff();
  const shop = connectShop();
  const ended = await assistant.call("request_return", { order_id: "1", items: units("m") });
  await act(ended, "receive", {});
  const exchange = await assistant.call("request_exchange", { order_id: "1", items: swap("L"), reason: "defective" });
  await act(exchange, "approve", { pay: "now" });
  await shop.has(order);
  await act(exchange, "receive", {});
  await sweep(HOUR);
  expect(shop.told).toEqual([{ status: "awaiting_shipment", replacement: "leave" }]);
});

test("a booking that fails opens a ticket, at once or when its tries run out, and a refused cancellation none", async () => {
  const shop = connectShop();
  const assistant = await staff();
  for (const order of [basket("1", UNSHIPPED), basket("2"), basket("3")]) await shop.has(order);
  shop.tell.mockResolvedValue({ state: "failed", problem: "refused" });
  await assistant.call("cancel_order", { order_id: "1" });
  expect(await alerts()).toEqual([]);
  await assistant.call("request_return", { order_id: "2", items: units("m") });
  expect(await alerts()).toEqual([expect.stringContaining("could not be entered in the shop's books (refused: ")]);

  shop.tell.mockResolvedValue({ state: "retry", problem: "throttled" });
  await assistant.call("request_return", { order_id: "3", items: units("m") });
  for (let run = 0; run < 8; run++) await sweep(DAY / 2);
  expect((await alerts()).join()).toContain("(throttled");
});

describe("a replacement", () => {
  async function cleared(before = () => {}) {
    await stockShop();
    const shop = connectShop();
    const order = basket("1");
    await shop.has(order);
    const claim = await (await staff()).call("request_exchange", { order_id: "1", items: swap("L") });
    await before(shop);
    await act(claim, "receive", {});
    const leaves = (parcel = {}) =>
      shop.has({ id: "r" }, { input: undefined, shipped: [{ claim_id: claim.claim_id, ...parcel }] });
    return { shop, order, claim, leaves, wanted: () => shop.told.at(-1).replacement };
  }
  const inbox = async () => (await (await colleague()).get("/shipments")).html;

  test("is the shop's to send, and ships its claim once, whose tracking and delivery follow", async () => {
    const { shop, claim, leaves } = await cleared();
    expect(shop.told.map(({ replacement }) => replacement)).toEqual(["hold", "send"]);
    const html = await inbox();
    expect(textOf({ html })).toContain("The replacement is in the shop as #1042");
    expect(html.replace(/<details.*?<\/details>/gs, "")).not.toContain("Mark shipped");

    await leaves();
    const { status, version } = await read(claim);
    await leaves();
    expect([status, (await read(claim)).version]).toEqual(["succeeded", version]);
    await leaves({ carrier: "UPS", tracking_number: "1Z1" });
    await act(claim, "ship", { tracking_number: "1Z2" });
    await leaves({ carrier: "UPS", tracking_number: "1Z1", delivered_at: Date.now() });
    expect((await read(claim)).replacement).toMatchObject({ carrier: "UPS", tracking_number: "1Z2" });
    expect((await read(claim)).replacement.delivered_at).toBeUndefined();
    await leaves({ tracking_number: "1Z2", delivered_at: Date.now() + HOUR });
    expect((await read(claim)).replacement.delivered_at).toBeDefined();
    expect(await alerts()).toEqual([]);
  });

  test("ships by the reading that comes with an answer", async () => {
    const { claim } = await cleared((shop) =>
      shop.tell.mockImplementationOnce(async ({ claim_id }) => ({
        state: "accepted",
        reading: shop.readingOf({ id: "r" }, { input: undefined, shipped: [{ claim_id }] }),
      })),
    );
    expect(await read(claim)).toMatchObject({ status: "succeeded" });
  });

  test("is held while the gate stops it, and staff are told if the shop cannot", async () => {
    const { shop, order, wanted } = await cleared();
    const changed = async (change) => {
      wait(HOUR);
      await shop.has({ ...order, ...change, updated_at: new Date().toISOString() });
      await sweep();
      return wanted();
    };
    expect([await changed({ disputed: true }), await changed({})]).toEqual(["hold", "send"]);
    shop.tell.mockResolvedValue({ state: "failed", problem: "refused" });
    await changed({ refunded: "100" });
    expect(await alerts()).toEqual([expect.stringContaining("must not leave")]);
  });

  test("that is called off is cancelled, and reported once if it leaves all the same", async () => {
    const { shop, claim, leaves } = await cleared();
    await act(claim, "refund-instead", {});
    expect(await read(claim)).toMatchObject({ status: "unfulfilled" });
    expect(shop.told).toContainEqual({ status: "unfulfilled", replacement: "cancel" });
    await leaves();
    expect(await alerts()).toEqual([expect.stringContaining("which had been called off")]);
    const { version } = await read(claim);
    await leaves();
    expect(await read(claim)).toMatchObject({ status: "unfulfilled", version });
  });

  test("that the shop refuses becomes staff's, and is never asked of the shop again", async () => {
    const { shop, order, wanted } = await cleared((it) =>
      it.tell.mockResolvedValueOnce({ state: "failed", problem: "refused" }),
    );
    expect(await alerts()).toEqual([expect.stringContaining("send one yourself")]);
    expect((await inbox()).replace(/<details.*?<\/details>/gs, "")).toContain("Mark shipped");
    await shop.has({ ...order, status: "shipped" });
    await sweep();
    expect(wanted()).toBe("leave");
  });

  test("is not made by an event that a restore brings back, once it has been called off", async () => {
    const { shop, claim } = await cleared((it) =>
      it.tell.mockResolvedValueOnce({ state: "retry", problem: "throttled" }),
    );
    const restore = await backUp();
    await act(claim, "refund-instead", {});
    await restore();
    shop.told.length = 0;
    await sweep(HOUR);
    await sweep(HOUR);
    expect(new Set(shop.told.map(({ replacement }) => replacement))).toEqual(new Set(["cancel", "leave"]));
  });

  test("brings back no tracking number that was erased", async () => {
    const { claim, leaves } = await cleared();
    await leaves({ tracking_number: "1Z1" });
    await api("POST", "/erasures", { customer_id: "c1" });
    await leaves({ tracking_number: "1Z1" });
    expect((await read(claim)).replacement.tracking_number).toBeUndefined();
  });
});
