import { env } from "cloudflare:workers";
import { beforeEach, describe, expect, test } from "vitest";
import { LOST_REPLY, LOST_REQUEST, refusal } from "../../fakes/easypost.ts";
import { backUp } from "../../support/backup.ts";
import { withCarriers } from "../../support/carriers.ts";
import { aroundCommits, collide, tally, times } from "../../support/database.ts";
import { reread, returning } from "../../support/money.ts";
import { DAY, order, POLICY } from "../../support/orders.ts";
import { api, list, put, request, send, setPolicy, spyOn, useShop } from "../../support/shop.ts";

const LABELS = {
  label_price_cap: "10",
  labels_per_day: 5,
  label_line1: "1 Example Street",
  label_city: "Portland",
  label_postal_code: "97201",
  label_country: "US",
};
const HOME = {
  name: "Zhang San",
  line1: "179 N Harbor Dr",
  city: "Redondo Beach",
  postal_code: "90277",
  country: "US",
};

useShop({ ...POLICY, locale: "en", currency: "USD", instant_refund_limit: "0", ...LABELS });

let shop;
let easypost;
beforeEach(async () => {
  shop = await withCarriers();
  ({ easypost } = shop);
});

const usOrder = (id, rest = {}) => order(id, { currency: "USD", rail: "manual", shipping_address: HOME, ...rest });

async function sendBack(id = "1", rest = {}) {
  await shop.put(usOrder(id, rest));
  return returning(shop.assistant, id, "1");
}

const labelOf = async (claim) => (await reread(claim)).label;
const calls = () => easypost.calls.map(({ name }) => name).filter((name) => name !== "forms");
const notices = async (id = "1") => (await list("messages", id)).map(({ text }) => text);
const alerts = async () => (await list("tickets")).flatMap(({ messages }) => messages.map(({ text }) => text));
const sweeps = async (count) => {
  for (let run = 0; run < count; run++) await shop.sweep(DAY / 6);
};

describe("buying", () => {
  test("a return gets the cheapest label from the shopper to the shop, in one notice", async () => {
    const { label, tracking_number } = await sendBack();
    const [shipment] = easypost.sold();
    expect(shipment).toMatchObject({
      from_address: { name: "Zhang San", street1: "179 N Harbor Dr", zip: "90277" },
      to_address: { name: "示例小店", street1: "1 Example Street", zip: "97201" },
      parcel: { weight: 35.3 },
      selected_rate: { rate: "7.22" },
    });
    const [url, qr_url] = [shipment.postage_label.label_url, shipment.forms[0].form_url];
    expect(label).toMatchObject({ status: "bought", url, qr_url, tracking_number: shipment.tracking_code });
    expect(tracking_number).toBeUndefined();
    await shop.sweep();
    expect(await notices()).toEqual([expect.stringContaining(url)]);
    expect(calls()).toEqual(["create", "buy"]);
  });

  test("a new shop buys none, and is warned of settings that are not enough", async () => {
    await setPolicy({ label_price_cap: "0", labels_per_day: 0 });
    expect((await sendBack("1")).label).toBeUndefined();
    expect((await setPolicy({ labels_per_day: 5 })).warnings).toContainEqual(
      expect.objectContaining({ code: "labels_incomplete" }),
    );
    expect((await sendBack("2")).label).toBeUndefined();
    expect(calls()).toEqual([]);
    expect((await setPolicy(LABELS)).warnings).not.toContainEqual(
      expect.objectContaining({ code: "labels_incomplete" }),
    );
    expect((await setPolicy({ currency: "JPY" })).label_price_cap).toBe("0");
  });

  test("a shop may give labels only for its own faults", async () => {
    await setPolicy({ labels_for: "shop_fault_only" });
    expect((await sendBack("1")).label).toBeUndefined();
    await shop.put(usOrder("2"));
    const faulty = await returning(shop.assistant, "2", "1", { reason: "defective" });
    expect(faulty.label).toBeUndefined();
    expect((await shop.act(faulty, "approve", { pay: "on_receipt" })).label.status).toBe("bought");
  });

  test.each([
    ["over_price_cap", () => setPolicy({ label_price_cap: "7.21" })],
    ["no_rates", () => Object.assign(easypost, { currency: "CAD" })],
    ["abroad", () => {}, { shipping_address: { ...HOME, country: "CA" } }],
    ["no_address", () => {}, { shipping_address: undefined }],
    [
      "other_address",
      () => setPolicy({ rules: [{ name: "Depot", when: {}, then: { return_address: "示例路 9 号 B" } }] }),
    ],
    ["ADDRESS.VERIFY.FAILURE", () => easypost.faults.buy.push(refusal(422, "ADDRESS.VERIFY.FAILURE"))],
  ])("with no label (%s) the shopper gets the address", async (problem, arrange, rest = {}) => {
    await arrange();
    const claim = await sendBack("1", { ...rest, placed_at: new Date().toISOString(), shipments: [] });
    await shop.sweep();
    expect(claim).toMatchObject({ status: "awaiting_return", label: { status: "failed", problem } });
    expect(await notices()).toEqual([expect.stringContaining("示例路 9 号")]);
    expect(easypost.sold()).toEqual([]);
  });

  test("eight returns racing for three labels get three, and the next day has more", async () => {
    await setPolicy({ labels_per_day: 3 });
    await shop.put(...(await times(8, (at) => usOrder(`A${at}`))));
    easypost.faults.create.push(...(await times(8, () => LOST_REQUEST)));
    await times(8, (at) => returning(shop.assistant, `A${at}`, "1"));
    // So many failures take the route down, and it would be probed with one job alone.
    await env.DB.exec("DELETE FROM routes");
    const race = collide(5);
    await shop.sweep(20_000);
    expect(race.conflicts.filter((message) => message.includes("within_daily_limit"))).toHaveLength(2);
    const outcomes = (await list("claims")).map(({ label }) => label.problem ?? label.status);
    expect([tally(outcomes), easypost.sold().length]).toEqual([{ bought: 3, daily_count: 5 }, 3]);
    await shop.sweep(DAY);
    expect((await sendBack()).label.status).toBe("bought");
  });

  test("a purchase that is refused gives its place in the day's count back", async () => {
    await setPolicy({ labels_per_day: 1 });
    easypost.faults.buy.push(refusal(422, "SHIPMENT.POSTAGE.FAILURE"));
    const statuses = [await sendBack("1"), await sendBack("2"), await sendBack("3")].map(({ label }) => label.status);
    expect(statuses).toEqual(["failed", "bought", "failed"]);
  });

  test("a shopper who asks and withdraws again and again does not use up the day's labels", async () => {
    await shop.put(usOrder("1"));
    const outcomes = [];
    for (let asked = 0; asked < 4; asked++) {
      const { claim_id, label } = await returning(shop.assistant, "1", "1");
      outcomes.push(label.problem ?? label.status);
      await shop.assistant.call("update_claim", { claim_id, withdraw: true });
    }
    expect(outcomes).toEqual(["bought", "bought", "unused_labels", "unused_labels"]);
  });

  test("a label is from the address that the order was changed to", async () => {
    await shop.put(usOrder("1", { status: "paid", shipments: [] }));
    const shipping_address = { ...HOME, line1: "2 New Road" };
    await shop.act(await shop.assistant.call("change_order", { order_id: "1", shipping_address }), "confirm");
    await sendBack("1");
    expect(easypost.sold()[0].from_address.street1).toBe("2 New Road");
  });

  test("what the carrier writes on a label adds no words to the notice", async () => {
    easypost.faults.buy.push(async (carryOut) => {
      const postage_label = { label_url: "https://files.example/a label.png" };
      return Response.json({ ...(await carryOut().json()), postage_label, selected_rate: { carrier: "UPS\u202e\nX" } });
    });
    const { label } = await sendBack();
    expect(label).toMatchObject({ url: "https://files.example/a%20label.png", carrier: "UPS X" });
  });

  test("the pause holds a label, and the shopper has the address meanwhile", async () => {
    easypost.faults.buy.push(refusal(402, "PAYMENT_REQUIRED"));
    const quoted = await sendBack("1");
    await api("PUT", "/pause", { paused: true });
    const fresh = await sendBack("2");
    await sweeps(2);
    for (const claim of [quoted, fresh]) expect(await labelOf(claim)).toMatchObject({ problem: "paused" });
    expect([easypost.sold(), await notices("2")]).toEqual([[], [expect.stringContaining("示例路 9 号")]]);
    await api("PUT", "/pause", { paused: false });
    await shop.sweep();
    expect(easypost.sold()).toHaveLength(2);
    expect((await notices("2"))[0]).toContain((await labelOf(fresh)).url);
  });
});

describe("once, however the call fails", () => {
  const afterSelling = (reply) => (carryOut) => carryOut() && reply();

  test.each([
    ["the reply is lost", () => LOST_REPLY, []],
    ["it sells and then breaks", () => afterSelling(() => refusal(500, "INTERNAL_SERVER_ERROR")), []],
    ["it sells and times out", () => afterSelling(() => refusal(422, "SHIPMENT.POSTAGE.TIMED_OUT")), []],
    ["the reply is not JSON", () => afterSelling(() => new Response("<html>")), []],
    ["the request is lost", () => LOST_REQUEST, ["buy"]],
    ["it is rate limited", () => refusal(429, "RATE_LIMITED"), ["buy"]],
  ])("%s", async (_, fault, again) => {
    easypost.faults.buy.push(fault());
    const claim = await sendBack();
    expect(claim.label.status).toBe("buying");
    await sweeps(2);
    expect(calls()).toEqual(["create", "buy", "get", ...again]);
    expect(await labelOf(claim)).toMatchObject({ status: "bought", url: easypost.sold()[0].postage_label.label_url });
  });

  test("a long pause uses up none of the tries", async () => {
    easypost.faults.buy.push(refusal(402, "PAYMENT_REQUIRED"), LOST_REPLY);
    const claim = await sendBack();
    await api("PUT", "/pause", { paused: true });
    await sweeps(9);
    await api("PUT", "/pause", { paused: false });
    await sweeps(2);
    expect((await labelOf(claim)).status).toBe("bought");
  });

  test.each([
    [true, { status: "bought" }],
    [false, { status: "failed", problem: "SHIPMENT.POSTAGE.FAILURE" }],
  ])("a repeat is refused while the first try is unanswered, and that goes through: %s", async (sells, label) => {
    let finish;
    const hang = (carryOut) => {
      finish = carryOut;
      return refusal(422, "SHIPMENT.POSTAGE.TIMED_OUT");
    };
    easypost.faults.buy.push(hang, ...(await times(8, () => refusal(422, "SHIPMENT.POSTAGE.FAILURE"))));
    const claim = await sendBack();
    await shop.sweep(20_000);
    if (sells) finish();
    await sweeps(4);
    expect(await labelOf(claim)).toMatchObject(label);
  });

  test("the answer cannot be saved", async () => {
    spyOn(console, "error").mockImplementation(() => {});
    const commits = aroundCommits((run) => (easypost.sold().length ? Promise.reject(new Error("D1_ERROR")) : run()));
    const claim = await sendBack();
    commits.mockRestore();
    await shop.sweep();
    expect([(await labelOf(claim)).status, calls()]).toEqual(["bought", ["create", "buy", "get"]]);
  });

  test("when nobody can tell, nothing more is bought and staff are given the shipment", async () => {
    easypost.faults.buy.push(LOST_REPLY);
    easypost.faults.get.push(...(await times(9, () => refusal(404, "NOT_FOUND"))));
    const claim = await sendBack();
    await sweeps(10);
    expect(await labelOf(claim)).toMatchObject({ status: "failed", problem: "in_doubt" });
    expect(calls().filter((name) => name !== "get")).toEqual(["create", "buy"]);
    expect(await alerts()).toEqual([expect.stringContaining(easypost.sold()[0].reference)]);
  });

  test("a restore loses the claim, and its label is fetched again and still counted", async () => {
    await setPolicy({ labels_per_day: 1 });
    await shop.put(usOrder("1"));
    const restore = await backUp();
    const claim = await returning(shop.assistant, "1", "1");
    await restore();
    await shop.sweep(0);
    await shop.sweep(0);
    await api("PUT", "/pause", { paused: false });
    expect(await labelOf(claim)).toEqual(claim.label);
    expect((await sendBack("2")).label.problem).toBe("daily_count");
    expect(easypost.sold()).toHaveLength(1);
  });

  test("a restore goes back to before the shipment was made", async () => {
    easypost.faults.create.push(LOST_REQUEST);
    const claim = await sendBack();
    const restore = await backUp();
    easypost.faults.buy.push(LOST_REPLY);
    await shop.sweep();
    await restore();
    await sweeps(1);
    await api("PUT", "/pause", { paused: false });
    await sweeps(2);
    expect([(await labelOf(claim)).status, easypost.shipments.length]).toEqual(["bought", 1]);
  });
});

describe("voiding", () => {
  test("a return that is never sent expires, and its label is voided once though the reply is lost", async () => {
    const claim = await sendBack();
    easypost.faults.refund.push(LOST_REPLY);
    await shop.sweep(14 * DAY);
    await sweeps(2);
    const { status, label } = await reread(claim);
    expect([status, label.status, label.url]).toEqual(["withdrawn", "voided", undefined]);
    expect(calls()).toEqual(["create", "buy", "get", "refund", "get"]);
  });

  test.each([
    [["rejected", "submitted"], "voided"],
    [["not_applicable"], "not_voided"],
  ])("goods that come some other way leave it unused: %j", async (answers, status) => {
    easypost.refundStatuses.push(...answers);
    const claim = await sendBack();
    await shop.act(claim, "receive");
    await shop.sweep();
    expect([(await labelOf(claim)).status, easypost.refundStatuses]).toEqual([status, []]);
  });

  test("a purchase that goes through late, after the claim has ended, is voided", async () => {
    let finish;
    easypost.faults.buy.push((carryOut) => {
      finish = carryOut;
      return refusal(422, "SHIPMENT.POSTAGE.NO_RESPONSE");
    });
    const claim = await sendBack();
    await shop.act(claim, "reject");
    await shop.sweep(20_000);
    finish();
    await shop.sweep();
    expect((await labelOf(claim)).status).toBe("voided");
    expect(calls()).toEqual(["create", "buy", "get", "get", "get", "refund"]);
  });

  test("a label whose scan we missed is not voided, and staff are told of the parcel", async () => {
    const claim = await sendBack();
    easypost.scan(claim.label.tracking_number, "in_transit");
    await shop.act(claim, "reject");
    expect([(await labelOf(claim)).status, calls().includes("refund")]).toEqual(["used", false]);
    await shop.sweep();
    expect(await alerts()).toEqual([expect.stringContaining("A parcel is coming back")]);
  });

  test("an erasure takes the label and its scans, and it can still be voided", async () => {
    const [unused, used] = [await sendBack("1"), await sendBack("2")];
    await shop.pushEasyPost(easypost.scan(used.label.tracking_number, "in_transit"));
    const kinds = ["claims", "trackers", "outbox", "events", "orders"];
    const exported = async () => JSON.stringify(await Promise.all(kinds.map((kind) => api("GET", `/export/${kind}`))));
    const traces = [unused.label.url, used.label.tracking_number, "Scan: in_transit"];
    for (const trace of traces) expect(await exported()).toContain(trace);
    await api("POST", "/erasures", { customer_id: "c1" });
    await shop.act(unused, "reject");
    for (const trace of traces) expect(await exported()).not.toContain(trace);
    expect(easypost.sold().map(({ refund_status }) => refund_status)).toEqual(["submitted", null]);
  });
});

test("a used label's return is on its way and then arrived, and only a receipt pays it", async () => {
  const claim = await sendBack();
  const { tracking_number } = claim.label;
  await shop.pushEasyPost(easypost.scan(tracking_number, "pre_transit"));
  expect((await labelOf(claim)).status).toBe("bought");
  await shop.pushEasyPost(easypost.scan(tracking_number, "in_transit"));
  await shop.sweep(14 * DAY);
  await shop.pushEasyPost(easypost.scan(tracking_number, "delivered"));
  expect(await reread(claim)).toMatchObject({
    status: "awaiting_return",
    label: { status: "used" },
    tracking_number,
    arrived_at: expect.any(String),
    payouts: [],
  });
  expect((await shop.act(claim, "receive")).status).toBe("awaiting_payout");
  expect(calls()).toEqual(["create", "buy"]);
});

test("a sandbox order's label opens and can be scanned, and costs nothing at a real carrier", async () => {
  await put(usOrder("1"));
  const claim = await returning(shop.assistant, "1", "1");
  const { url, tracking_number } = claim.label;
  expect(await (await send(url)).text()).toContain(tracking_number);
  await shop.pushEasyPost(easypost.scan(tracking_number, "delivered"));
  expect([(await labelOf(claim)).status, calls()]).toEqual(["bought", []]);

  const scan = (number) => request("POST", "/sandbox/scans", { tracking_number: number, state: "delivered" });
  expect((await scan(tracking_number)).body).toEqual({ order_ids: ["1"] });
  expect(await reread(claim)).toMatchObject({ status: "awaiting_return", arrived_at: expect.any(String) });
  expect((await scan("SF404404404")).status).toBe(404);
  expect((await scan((await sendBack("2")).label.tracking_number)).body).toEqual({ order_ids: [] });
  expect((await send(url.replace("http://localhost", "https://shop.example"))).status).toBe(404);
});
