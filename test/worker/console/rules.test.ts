import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { colleague, textOf } from "../../support/console.ts";
import { unescaped } from "../../support/oauth.ts";
import { DAY, daysAgo, deliveredDaysAgo, item, order, POLICY, units } from "../../support/orders.ts";
import { api, list, put, setClock, setPolicy, shopper, useShop, wait } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en", statutory_rights: "none" });

const savedRules = async () => (await api("GET", "/policy")).rules;
const namesOn = ({ html }) => [...html.matchAll(/<h2>\d+\. (.*?)<\/h2>/g)].map(([, name]) => name);

/** What a browser would send if the form were left as it is. */
function shownIn({ html, preset }) {
  const patterns = [
    /<input id="(\w+)"[^>]* value="([^"]*)"/g,
    /<textarea id="(\w+)"[^>]*>([^<]*)/g,
    /<select id="(\w+)"(?:(?!<\/select>).)*?<option value="([^"]*)" selected/g,
  ];
  const fields = patterns.flatMap((pattern) =>
    [...html.matchAll(pattern)].map(([, name, it]) => [name, unescaped(it)]),
  );
  const { locale: _, ...hidden } = preset;
  return { ...hidden, ...Object.fromEntries(fields) };
}

async function editor(email) {
  const owner = await colleague(email);
  const send = async (path, fields) => owner.post(path.split("?")[0], { ...shownIn(await owner.get(path)), ...fields });
  return {
    ...owner,
    write: (fields, query = {}) => send(`/rules/edit?${new URLSearchParams(query)}`, fields),
    save: (fields) => send("/rules/review", fields),
    names: async () => namesOn(await owner.get("/rules")),
  };
}

const fee = (name, return_fee = "5.00", when = {}) => ({ name, when, then: { return_fee } });
const TEMPLATES = ["final_sale", "members", "holiday", "restocking", "postage", "bonus", "keep", "frequent"];

test("the eight templates bind nobody until they are saved", async () => {
  setClock("2027-10-01T09:00:00Z");
  await setPolicy({ currency: "EUR" });
  const owner = await editor();
  for (const template of TEMPLATES) expect((await owner.write({}, { template })).status).toBe(303);
  expect(await savedRules()).toEqual([]);
  expect(await (await editor("other@example.com")).names()).toEqual([]);
  expect((await owner.save()).headers.get("location")).toBe("/console/rules");
  expect((await savedRules()).map(({ when, then }) => [when, then])).toEqual([
    [{ item_tags: ["clearance"] }, { returnable: false }],
    [{ customer_tags: ["vip"] }, { return_window_days: 60 }],
    [{ placed_from: "2027-11-15", placed_to: "2027-12-24" }, { return_until: "2028-01-31" }],
    [{ categories: ["furniture"] }, { restocking_fee_percent: 15 }],
    [{ refund_to: "original" }, { return_fee: "4.95" }],
    [{ refund_to: "store_credit" }, { bonus_percent: 10 }],
    [{ max_amount: "10.00" }, { keep_goods: true }],
    [{ min_returns: 5 }, { review: true }],
  ]);
  expect(textOf(await owner.get("/rules"))).not.toContain("Your draft");
});

test("templates follow the shop's language, currency and calendar", async () => {
  setClock("2027-12-01T09:00:00Z");
  await setPolicy({ locale: "zh-CN", currency: "JPY" });
  const owner = await editor();
  const shown = async (template) => shownIn(await owner.get(`/rules/edit?template=${template}`));
  expect(await shown("postage")).toMatchObject({ name: "退货运费", return_fee: "500" });
  // The Spring Festival of 2028 is on 26 January.
  expect(await shown("holiday")).toMatchObject({ placed_from: "2028-01-05", return_until: "2028-02-25" });
});

test("every condition and effect comes back from its form unchanged", async () => {
  const rule = {
    name: `"All" <of> it & 全部`,
    when: {
      item_tags: ["a", "b c"],
      customer_tags: ['"vip"'],
      order_tags: ["团购、拼单"],
      categories: ["Home, Garden", "Toys"],
      skus: ["<1>"],
      countries: ["DE"],
      discounted: false,
      placed_from: "2027-01-02",
      placed_to: "2027-03-04",
      reasons: ["changed_mind", "other"],
      kinds: ["refund", "exchange"],
      refund_to: "store_credit",
      min_amount: "0.00",
      max_amount: "1500.00",
      min_returns: 1000,
    },
    then: {
      returnable: true,
      return_window_days: 0,
      return_until: "2027-05-06",
      offer: ["exchange", "store_credit"],
      restocking_fee_percent: 12.25,
      return_fee: "0.00",
      bonus_percent: 0,
      keep_goods: false,
      photo_required: true,
      return_address: "1 Dock Road, Cork",
      review: false,
    },
  };
  await setPolicy({ rules: [rule, fee("B")] });
  const owner = await editor();
  await owner.write({ name: "Renamed" }, { name: rule.name });
  await owner.save();
  expect(await savedRules()).toEqual([{ ...rule, name: "Renamed" }, fee("B")]);
});

test("fields take what people type", async () => {
  const owner = await editor();
  const typed = { placed_from: "25.12.2026", return_until: "2027年1月31日", max_amount: "￥1,200", skus: "a，b\nc" };
  await owner.write({ name: "A", ...typed, bonus_percent: "7,5%", return_window_days: "３０天" });
  await owner.save();
  expect(await savedRules()).toEqual([
    {
      name: "A",
      when: { skus: ["a", "b", "c"], placed_from: "2026-12-25", max_amount: "1200.00" },
      then: { return_window_days: 30, return_until: "2027-01-31", bonus_percent: 7.5 },
    },
  ]);
});

test.for([
  ["Name", { name: " " }],
  ["Name", { name: "Taken" }],
  ["Name", { name: "x".repeat(61) }],
  ["Product tags", { item_tags: ", ," }],
  ["SKUs", { skus: Array.from({ length: 101 }, (_, n) => n).join() }],
  ["Countries", { countries: "x".repeat(101) }],
  ["Placed on or after · Store credit bonus (%)", { placed_from: "03/04/2027", bonus_percent: "101" }],
  ["Return fee", { return_fee: "2.000" }],
  ["Then", { return_fee: "" }],
])("a bad value is refused as %s, and what was typed is kept", async ([label, fields]) => {
  await setPolicy({ rules: [fee("Taken")] });
  const owner = await editor();
  const typed = { name: "New", categories: "toys", return_fee: "3", "kinds.refund": "yes", ...fields };
  const page = await owner.write(typed);
  expect(page.status).toBe(422);
  expect(textOf(page)).toContain(`Correct: ${label} Name`);
  expect(shownIn(page)).toMatchObject(typed);
  expect(await owner.names()).toEqual(["Taken"]);
});

test("rules move, go and come back, and a button pressed twice acts once", async () => {
  await setPolicy({ rules: ["A", "B", "C"].map((name) => fee(name)) });
  const owner = await editor();
  const twice = async (path, fields) => [await owner.post(path, fields), await owner.post(path, fields)];
  await twice("/rules/move", { name: "C", place: 1 });
  await twice("/rules/remove", { name: "A" });
  expect(await owner.names()).toEqual(["C", "B"]);
  await twice("/rules/put-back", { name: "A" });
  await owner.write({ place: 0 }, { name: "B" });
  expect(await owner.names()).toEqual(["B", "A", "C"]);
  expect(textOf(await owner.get("/rules/review"))).toContain("A It never takes effect: “B” always decides");
  await owner.post("/rules/discard");
  expect(await owner.names()).toEqual(["A", "B", "C"]);
});

test("a colleague's save is kept, and must be seen first", async () => {
  await setPolicy({ rules: [fee("A"), fee("B"), fee("C")] });
  const owner = await editor();
  await owner.write({ return_fee: "6" }, { name: "A" });
  await owner.post("/rules/remove", { name: "C" });
  const reviewed = shownIn(await owner.get("/rules/review"));
  const theirs = [fee("D"), fee("A"), fee("B", "7.00"), fee("C")];
  await setPolicy({ rules: theirs, return_window_days: 9 });
  const refused = await owner.post("/rules/review", reviewed);
  expect([refused.status, await savedRules()]).toEqual([409, theirs]);
  await owner.post("/rules/review", shownIn(refused));
  expect(await api("GET", "/policy")).toMatchObject({
    return_window_days: 9,
    rules: [fee("D"), fee("A", "6.00"), fee("B", "7.00")],
  });
});

test("an edit in another tab is not saved unseen", async () => {
  const owner = await editor();
  await owner.write({}, { template: "bonus" });
  const reviewed = shownIn(await owner.get("/rules/review"));
  await owner.write({}, { template: "postage" });
  expect([(await owner.post("/rules/review", reviewed)).status, await savedRules()]).toEqual([409, []]);
});

test("an amount is not carried over to a new currency", async () => {
  const owner = await editor();
  await owner.write({}, { template: "postage" });
  await owner.write({}, { template: "bonus" });
  const form = shownIn(await owner.get("/rules/edit?template=keep"));
  await setPolicy({ currency: "EUR" });
  const page = await owner.get("/rules");
  expect(namesOn(page)).toEqual(["More in credit"]);
  expect(textOf(page)).toContain("left out: Return postage");
  expect(textOf(await owner.post("/rules/edit", form))).toContain("currency is now EUR");
});

test("a hundred rules can be edited and saved, and no more", async () => {
  const tags = (rule) => Array.from({ length: 40 }, (_, n) => `很长的商品标签${rule}之${n}`);
  await setPolicy({ rules: Array.from({ length: 99 }, (_, n) => fee(`规则 ${n}`, "5.00", { item_tags: tags(n) })) });
  const owner = await editor();
  await owner.write({ place: 0 }, { template: "bonus" });
  expect(textOf(await owner.write({}, { template: "keep" }))).toContain("at most 100 rules");
  await owner.save();
  const rules = await savedRules();
  expect([rules.length, rules[0].name, rules[99].when.item_tags]).toEqual([100, "More in credit", tags(98)]);
});

test("a rule that would make the policy too large is refused when it is written", async () => {
  const owner = await editor();
  const long = Array.from({ length: 100 }, (_, n) => "长".repeat(95) + n).join();
  const lists = { item_tags: long, customer_tags: long, order_tags: long, skus: long, return_fee: "1" };
  expect((await owner.write({ name: "A", ...lists })).status).toBe(303);
  const page = await owner.write({ name: "B", ...lists });
  expect([page.status, shownIn(page).skus, await owner.names()]).toEqual([422, long, ["A"]]);
  expect(textOf(page)).toContain("200 KB");
  await owner.post("/rules/discard");
  expect(await env.DB.prepare("SELECT count(*) AS n FROM parts").first("n")).toBe(0);
});

test("a holiday rule that is written late says that it needs backdating", async () => {
  setClock("2027-10-01T09:00:00Z");
  await put(order("1"));
  await (await shopper()).call("process_refund", { order_id: "1", amount: 299 });
  setClock("2027-12-10T09:00:00Z");
  const owner = await editor();
  await owner.write({}, { template: "holiday" });
  expect(textOf(await owner.get("/rules/review"))).toContain("To include them, backdate to 2027-11-15.");
  const backdated = textOf(await owner.save({ effective_from: "15.11.2027" }));
  expect(backdated).toMatch(/Which orders it covers [^.]*2027-11-15/);
  expect(backdated).not.toContain("To include them");
  expect((await owner.save({ effective_from: "2027-12-11" })).status).toBe(422);
});

test("an agent reads and tries the rules, and cannot change them", async () => {
  await setPolicy({ rules: [fee("A")] });
  await put(order("1"));
  const agent = await colleague("agent@example.com", "agent");
  expect(namesOn(await agent.get("/rules"))).toEqual(["A"]);
  expect(textOf(await agent.get("/rules/try?order=1"))).toContain("¥294.00");
  for (const path of ["edit", "move", "remove", "put-back", "discard", "review"])
    expect((await agent.post(`/rules/${path}`, { name: "A" })).status, path).toBe(403);
});

test("the list says which labels no order carries", async () => {
  await put(order("1", { items: [item("1", "299.00", { tags: ["Sale"] })] }));
  await setPolicy({ rules: [fee("A", "5.00", { item_tags: ["sale", "slae"] })] });
  expect(textOf(await (await editor()).get("/rules"))).toContain("No stored order has the product tag “slae”.");
});

async function tried(owner, query) {
  const { html } = await owner.get(`/rules/try?${new URLSearchParams(query)}`);
  const cards = [...html.matchAll(/id="under-(\w+)">(.*?)<\/section>/g)];
  return Object.fromEntries(cards.map(([, name, html]) => [name, textOf({ html })]));
}

test("a trial gives the figures that the shopper gets once the draft is saved and backdated", async () => {
  const items = [item("a", "200", { category: "furniture", quantity: 2 }), item("b", "50")];
  await put(order("1", { total: "450.00", items }));
  const owner = await editor();
  for (const template of ["restocking", "postage", "bonus"]) await owner.write({}, { template });
  const { saved, draft } = await tried(owner, { order: "1", n0: 1, n1: 0 });
  expect(saved).toContain("Paid at once ¥200.00");
  expect(draft).toMatch(/Paid at once ¥160.00 .* ¥30.00 · Furniture restocking .* ¥10.00 · Return postage/);
  expect((await tried(owner, { order: "1", n0: 1, n1: 0, refund_to: "store_credit" })).draft).toContain(
    "¥170.00 + ¥17.00",
  );
  expect((await tried(owner, { order: "1", reason: "damaged" })).draft).toContain("Staff decide ¥450.00");
  expect(await list("claims")).toEqual([]);

  const again = await owner.save({ effective_from: daysAgo(30).slice(0, 10) });
  expect([again.status, await savedRules()]).toEqual([200, []]);
  await owner.post("/rules/review", shownIn(again));
  expect((await (await shopper()).call("quote_refund", { order_id: "1", items: units("a") })).amount).toBe("160.00");
});

test("a trial is a shopper's, on any day, and says when the order has older terms", async () => {
  await put(order("0"), order("1", { placed_at: daysAgo(30), shipments: [deliveredDaysAgo(20)] }));
  await (await shopper()).call("process_refund", { order_id: "0", amount: 299 });
  wait(1000);
  await setPolicy({ return_window_days: 10 });
  const owner = await editor();
  await owner.write({ name: "Long", return_window_days: "30" });
  const today = await tried(owner, { order: "1" });
  expect(today.saved).toContain("Refused");
  expect(today.own).toMatch(/earlier terms.* Refused/);
  expect(today.draft).toMatch(/Paid at once ¥299.00 .* Rules Long/);
  const later = new Date(Date.now() + 12 * DAY).toISOString().slice(0, 10);
  expect((await tried(owner, { order: "1", day: later })).draft).toContain("Refused");
});

test("a draft's count of returns is loaded, and past claims are replayed under it", async () => {
  await put(order("1"), order("2"));
  await (await shopper()).call("process_refund", { order_id: "1", amount: 299 });
  wait(1000);
  const owner = await editor();
  await owner.write({ min_returns: "1" }, { template: "frequent" });
  await owner.write({}, { template: "postage" });
  const { saved, draft } = await tried(owner, { order: "2" });
  expect(saved).toContain("Paid at once");
  expect(draft).toMatch(/Staff decide .* Frequent returns \(not shown to the shopper\)/);
  for (const path of ["/rules/review", "/rules/try?order=2"])
    expect(textOf(await owner.get(path))).toContain("Saved rules 1, for ¥299.00 Your draft 1, for ¥289.00");
});

test("a trial says until when the law sets a rule aside", async () => {
  setClock("2027-03-10T09:00:00+08:00");
  await setPolicy({ statutory_rights: "china", return_window_days: 30 });
  await put(order("1"));
  const owner = await editor();
  await owner.write({ name: "Final", returnable: "false" });
  const on = async (day) => textOf(await owner.get(`/rules/try?order=1&day=${day}`));
  expect(await on("2027-03-14")).toMatch(/Your draft Paid at once .* Until 2027-03-14, the law/);
  expect(await on("2027-03-15")).toContain("Your draft Refused");
  expect(await on("2027-03-15")).not.toContain("the law");
});

test("a trial that cannot be made says why", async () => {
  await put(order("1", { customer: { email: "guest@example.com" } }));
  const owner = await editor();
  const said = async (query) => textOf(await owner.get(`/rules/try?order=1&${query}`));
  expect(await said("n0=2")).toContain("from 0 to 1");
  expect(await said("n0=0")).toContain("Choose at least one item.");
  expect(await said("day=2001-01-01")).toContain("or later.");
  expect(await said("refund_to=store_credit")).toContain("cannot be used here");
  expect((await owner.get("/rules/try?order=9")).status).toBe(404);
});
