import { beforeEach, describe, expect, test } from "vitest";
import { colleague, textOf } from "../../support/console.ts";
import { collide } from "../../support/database.ts";
import { fieldsOf, plain, pressAs } from "../../support/forms.ts";
import { order, POLICY, units } from "../../support/orders.ts";
import { act, api, list, put, request, setPolicy, staff, useShop } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en" });

let owner;
beforeEach(async () => {
  owner = await colleague();
});

const press = (page, label, typed) => pressAs(owner, page, label, typed);

describe("the policy", () => {
  const review = async (typed, page) => press(page ?? (await owner.get("/policy")), "Review changes", typed);
  const save = (page, typed) => press(page, "Save these changes", typed);
  const limits = async () => {
    const policy = await api("GET", "/policy");
    const { currency, instant_refund_limit, goodwill_limit, customer_daily_limit, shop_daily_limit } = policy;
    return [currency, instant_refund_limit, goodwill_limit, customer_daily_limit, shop_daily_limit].join(" ");
  };

  test.for([
    ["EUR", "EUR 0.00 0.00 0.00 0.00"],
    [" jpy", "JPY 0 0 0 0"],
    ["cny ", "CNY 500.00 50.00 2000.00 20000.00"],
  ])("with the currency changed to '%s', has the limits %s", async ([currency, expected]) => {
    await save(await review({ currency, return_window_days: "9" }));
    expect(await limits()).toBe(expected);
  });

  test("takes what shoppers' pages need as an owner types it, and clears it again", async () => {
    const typed = {
      logo_url: "a.example/logo.png",
      brand_color: "0A5",
      sites: "a.example，b.example",
      opening_hours: "Mon, Tue 9-5",
    };
    await save(await review(typed));
    expect(await api("GET", "/policy")).toMatchObject({
      logo_url: "https://a.example/logo.png",
      brand_color: "#00aa55",
      sites: ["https://a.example", "https://b.example"],
      opening_hours: ["Mon-Tue 09:00-17:00"],
    });
    expect(textOf(await review({ opening_hours: "mostly" }))).toMatch(/cannot be read. Such as Mon-Fri/);
    await save(await review({ logo_url: "", brand_color: "", sites: "", opening_hours: "" }));
    const { logo_url, brand_color, sites, opening_hours } = await api("GET", "/policy");
    expect([logo_url, brand_color, sites, opening_hours]).toEqual([undefined, undefined, [], []]);
  });

  test("takes a limit that is typed with the new currency, or after it, and the review names both", async () => {
    const page = await review({ currency: "EUR", goodwill_limit: "7" });
    expect(textOf(page)).toMatch(/do not carry over.*500.00 CNY → 0.00 EUR.*50.00 CNY → 7.00 EUR/);
    await save(await review({ instant_refund_limit: "500.00" }, page));
    expect(await limits()).toBe("EUR 500.00 7.00 0.00 0.00");
  });

  test("carries no limit over by way of a review, a mistake or a preset", async () => {
    const reviewed = await review({ instant_refund_limit: "600" });
    const mistaken = await review({ currency: "EUR", holidays: "soon" });
    const pages = [
      await review({ currency: "EUR" }, reviewed),
      await review({ holidays: "" }, mistaken),
      await review({}, await owner.get("/policy?preset=eu")),
    ];
    for (const { html } of pages)
      expect(fieldsOf(html)).toMatchObject({ currency: "EUR", instant_refund_limit: "0.00", shop_daily_limit: "0.00" });
  });

  test("keeps its limits through a mistyped currency, and gets them back with an old version", async () => {
    await save(await review({ currency: "CNY", return_window_days: "9" }, await review({ currency: "YUAN" })));
    expect(await limits()).toBe("CNY 500.00 50.00 2000.00 20000.00");
    await setPolicy({ currency: "EUR", instant_refund_limit: "500" });
    await save(await review({}, await owner.get("/policy?version=1")));
    expect(await limits()).toBe("CNY 500.00 50.00 2000.00 20000.00");
  });

  test("does not take a limit that was typed in the currency that a colleague has replaced", async () => {
    const page = await review({ instant_refund_limit: "600", return_window_days: "9" });
    await setPolicy({ currency: "EUR", instant_refund_limit: "60" });
    await save(await save(page));
    expect([await limits(), (await api("GET", "/policy")).return_window_days]).toEqual(["EUR 60.00 0.00 0.00 0.00", 9]);
  });

  test("is refused by the API when it is sent back whole with a new currency and an old limit", async () => {
    const whole = { ...(await api("GET", "/policy")), currency: "EUR", goodwill_limit: "7" };
    const { status, body } = await request("PUT", "/policy", whole);
    expect([status, body.error.message]).toEqual([
      422,
      expect.stringContaining("in CNY: instant_refund_limit, customer_daily_limit, shop_daily_limit, agent_limit."),
    ]);
    const leftOut = { shop_daily_limit: undefined, agent_limit: undefined };
    await setPolicy({ ...whole, instant_refund_limit: "60", customer_daily_limit: "250", ...leftOut });
    expect(await limits()).toBe("EUR 60.00 7.00 250.00 0.00");
  });

  test("takes a cap on agents, and says what an empty one means before it is saved", async () => {
    const cap = async () => (await api("GET", "/policy")).agent_limit;
    await save(await review({ agent_limit: "￥８０" }));
    expect(await cap()).toBe("80.00");
    const emptied = await review({ agent_limit: "" });
    expect(textOf(emptied)).toMatch(/80.00 → No cap.*Agents can approve any amount/);
    await save(emptied);
    expect(await cap()).toBeUndefined();
  });

  test("reviews an edit that was made on the review page, and then saves it", async () => {
    const again = await save(await review({ return_window_days: "30" }), { goodwill_limit: "5" });
    expect(textOf(again)).toMatch(/Nothing was saved yet.*50.00 → 5.00.*7 → 30/);
    expect((await api("GET", "/policy")).return_window_days).toBe(7);
    expect((await save(again)).headers.get("location")).toBe("/console/policy?saved=1");
    expect(await api("GET", "/policy")).toMatchObject({ return_window_days: 30, goodwill_limit: "5.00" });
  });

  test("keeps a colleague's change to another field", async () => {
    const page = await review({ return_window_days: "30" });
    await setPolicy({ shop_daily_limit: "0" });
    const again = await save(page);
    expect(again.status).toBe(409);
    await save(again);
    expect(await api("GET", "/policy")).toMatchObject({ return_window_days: 30, shop_daily_limit: "0.00" });
  });

  test("names the presets' categories, and keeps them apart from the shop's own", async () => {
    await setPolicy({ excluded_categories: ["digital", "perishable"] });
    const page = await review({ "excluded_categories.digital": "", excluded_categories: "定制商品" });
    expect(textOf(page)).toContain("Digital, Perishable → Perishable, 定制商品");
    await save(page);
    expect((await api("GET", "/policy")).excluded_categories).toEqual(["perishable", "定制商品"]);
  });

  test("leaves alone a field that the form cannot spell", async () => {
    await setPolicy({ excluded_categories: ["Food, fresh"] });
    await save(await review({ return_window_days: "30" }));
    expect(await api("GET", "/policy")).toMatchObject({ return_window_days: 30, excluded_categories: ["Food, fresh"] });
  });
});

describe("the knowledge", () => {
  const write = (documents) => api("PUT", "/knowledge", documents);
  const read = () => api("GET", "/knowledge");

  test("saves one document beside a colleague's change to another", async () => {
    await write({ contact: "Call\r\nus" });
    const page = await owner.get("/knowledge");
    await write({ contact: "Write to us", policy: "Keep the tags" });
    expect((await press(page, "Save", { faq: "Mine" })).status).toBe(303);
    expect(await read()).toEqual({ faq: "Mine", contact: "Write to us", policy: "Keep the tags" });
  });

  test("keeps both when two are saved at the same moment, and stores no built-in text", async () => {
    const page = await owner.get("/knowledge");
    const race = collide(2);
    await Promise.all([press(page, "Save", { faq: "Mine" }), press(page, "Save", { policy: "Theirs" })]);
    expect([race.conflicts.length, await read()]).toEqual([1, { faq: "Mine", policy: "Theirs" }]);
  });

  test("shows a colleague's change to the same document before it replaces that, and only that", async () => {
    const page = await owner.get("/knowledge");
    await write({ faq: "Their answer", contact: "Write to us" });
    const again = await press(page, "Save", { faq: "My answer", policy: "Keep the tags" });
    expect([again.status, await read()]).toEqual([409, { faq: "Their answer", contact: "Write to us" }]);
    expect(textOf(again)).toMatch(/Nothing was saved.*My answer.*replaces this newer text.*Their answer/);
    await press(again, "Save");
    expect(await read()).toEqual({ faq: "My answer", contact: "Write to us", policy: "Keep the tags" });
  });

  test("goes back to an old version of one document, and leaves the others", async () => {
    await write({ faq: "First", contact: "Call us" });
    await write({ faq: "Second" });
    await write({ faq: "Third", contact: "Write to us" });
    await press(await owner.get("/knowledge?version=2"), "Save");
    expect(await read()).toEqual({ faq: "Second", contact: "Write to us" });
    const [, link] = /href="\/console([^"]*version=1[^"]*)">Common questions/.exec(
      (await owner.get("/knowledge")).html,
    );
    await press(await owner.get(plain(link)), "Save");
    expect(await read()).toEqual({ faq: "First", contact: "Write to us" });
  });
});

describe("what the console says about limits and the pause", () => {
  async function reportReceipt() {
    await put(order("1"));
    await act(await (await staff()).call("request_return", { order_id: "1", items: units("1") }), "receive", {});
    return (await list("claims"))[0].status;
  }

  beforeEach(() => setPolicy({ instant_refund_limit: "0", customer_daily_limit: "0", shop_daily_limit: "0" }));

  test.for([
    [
      "en",
      "except a return whose receipt is reported through the API",
      "whatever these limits are, though never while",
    ],
    ["zh-CN", "但通过 API 确认收货的退货除外", "不受以下额度限制；自动退款暂停期间则不会退款"],
  ])("at zero, a receipt through the API pays, as it says in %s", async ([locale, exception, rule]) => {
    expect(await reportReceipt()).toBe("succeeded");
    await owner.post("/language", { locale });
    for (const path of ["/policy", "/start"]) expect(textOf(await owner.get(path))).toContain(exception);
    expect(textOf(await owner.get("/policy"))).toContain(rule);
  });

  test.for([
    ["en", /every payment that no person approved.*including those already queued/i],
    ["zh-CN", /所有未经人工审核的退款都不会支付，包括已在排队的/],
  ])("while paused it does not, as it says in %s", async ([locale, words]) => {
    await owner.post("/language", { locale });
    expect(textOf(await owner.get("/policy"))).toMatch(words);
    await owner.post("/policy/pause");
    expect(await reportReceipt()).toBe("awaiting_approval");
    expect(textOf(await owner.get(""))).toMatch(words);
  });
});
