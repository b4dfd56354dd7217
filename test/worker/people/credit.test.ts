import { env } from "cloudflare:workers";
import { beforeEach, describe, expect, test } from "vitest";
import { backUp } from "../../support/backup.ts";
import { basket, stockShop, swap } from "../../support/catalogue.ts";
import { colleague, textOf } from "../../support/console.ts";
import { alerts, balance, bought, card, credit, now, post, statement } from "../../support/credit.ts";
import { aroundCommits, collide, tally, times } from "../../support/database.ts";
import { returning, sold } from "../../support/money.ts";
import { order, POLICY, UNSHIPPED, ZHANG } from "../../support/orders.ts";
import { api, cron, list, put, setPolicy, shopper, useShop } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en" });

// 张三 opens with 40 of store credit, and 李四 has never had any.
beforeEach(stockShop);

describe("the shop spends, gives and corrects", () => {
  test("a change is made once for its reference, and an overdraft is refused", async () => {
    expect((await post("-15.50", "a")).body).toEqual({ balance: "24.50", currency: "CNY", duplicate: false });
    expect((await post(10, "b")).body.balance).toBe("34.50");
    expect((await post(-15.5, "a")).body).toEqual({ balance: "34.50", currency: "CNY", duplicate: true });
    expect(await post("15.50", "a")).toMatchObject({ status: 409, body: { error: { code: "reference_used" } } });
    expect(await post("-34.51", "c")).toMatchObject({
      status: 409,
      body: { error: { code: "insufficient_credit" }, balance: "34.50" },
    });
    expect((await post("-34.50", "c")).body.balance).toBe("0.00");
    expect((await post("-34.50", "c")).body.duplicate).toBe(true);
    expect((await post("5", "a", {}, "c2")).body).toMatchObject({ balance: "5.00", duplicate: false });
  });

  test("what cannot be meant changes nothing", async () => {
    for (const amount of ["0", "-0.00", "--5", "5-", "-", "1.234", "$5", "9999999999.99"])
      expect((await post(amount, "a")).status, amount).toBe(422);
    expect((await post("5")).status).toBe(422);
    expect((await post("5", "a", { note: "x".repeat(501) })).status).toBe(422);
    expect((await post("5", "a", {}, "nobody")).body.error.code).toBe("customer_not_found");
    expect((await statement()).entries).toHaveLength(1);
  });

  test("a buyer who is known only from an order can be given credit, and sees it", async () => {
    await put(order("1", { customer: { id: "c9", email: "nine@example.com" } }));
    await post("12", "welcome", {}, "c9");
    expect((await (await shopper("c9")).call("query_customer")).store_credit).toBe("12.00");
  });

  test("each currency has its own balance, and a repeat survives a change of the shop's", async () => {
    await post("-10", "a");
    await setPolicy({
      currency: "USD",
      instant_refund_limit: "1",
      goodwill_limit: "1",
      customer_daily_limit: "1",
      shop_daily_limit: "1",
    });
    expect((await post("-10", "a")).body).toEqual({ balance: "30.00", currency: "CNY", duplicate: true });
    expect((await post("-10", "b")).body.error.code).toBe("insufficient_credit");
    expect(await statement()).toMatchObject({
      ...{ balance: "0.00", currency: "USD" },
      other_balances: [{ balance: "30.00", currency: "CNY" }],
    });
    expect((await post("-30", "b", { currency: "CNY" })).body.balance).toBe("0.00");
  });
});

describe("races", () => {
  test("twenty parallel debits never overdraw", async () => {
    const race = collide(20);
    const answers = await times(20, (index) => post("-7", `r${index}`));
    expect(race.conflicts.length).toBeGreaterThanOrEqual(19);
    expect(tally(answers.map(({ body }) => body.error?.code ?? "made"))).toEqual({ made: 5, insufficient_credit: 15 });
    expect(await balance()).toBe("5.00");
  });

  test("twenty parallel orders take the balance and no more", async () => {
    const race = collide(20);
    const answers = await times(20, (index) => put(bought(`A${index}`, "7.00")));
    expect(race.conflicts.length).toBeGreaterThanOrEqual(19);
    expect(answers.filter((answer) => answer.credit_short)).toHaveLength(15);
    expect([await balance(), (await alerts()).length]).toEqual(["0.00", 15]);
  });

  test("copies of an order and of its checkout's debit take it once between them", async () => {
    const sent = bought("1", "15", { payments: [credit("15", "checkout")] });
    const race = collide(8);
    await times(8, (index) =>
      index % 2 ? put(sent) : api("POST", "/customers/c1/credit", { amount: -15, reference: "checkout" }),
    );
    expect(race.conflicts.length).toBeGreaterThanOrEqual(7);
    expect(await balance()).toBe("25.00");
  });

  test("a debit and a swap's difference cannot both have the same credit", async () => {
    await put(basket("1", UNSHIPPED));
    const me = await shopper();
    const race = collide(2);
    await Promise.all([
      post("-30", "a"),
      me.raw("change_order", { order_id: "1", items: swap("SILK"), payment_method_id: "store_credit" }),
    ]);
    expect(race.conflicts).toEqual([expect.stringContaining("credit_not_overdrawn")]);
    expect(await balance()).toBe("10.00");
  });

  test("a commit whose reply is lost is not made again", async () => {
    aroundCommits((run) => run().then(() => Promise.reject(new Error("D1_ERROR: connection lost"))));
    expect((await post("-5", "a")).body).toMatchObject({ balance: "35.00", duplicate: false });
    expect(await put(bought("1", "10"))).toMatchObject({ created: 1 });
    expect(await balance()).toBe("25.00");
  });
});

describe("the statement", () => {
  test("shows a shopper every change, page by page, and nothing of staff's", async () => {
    for (let index = 0; index < 9; index++) await post("1", `secret-${index}`, { note: "secret" });
    await put(bought("1", "30", { number: "A-1" }));
    const me = await shopper();
    const { claim_id } = await returning(me, "1", "1");
    const first = await me.call("query_customer");
    const second = await me.call("query_customer", { cursor: first.next_cursor });
    expect(first.credit_statement.slice(0, 2)).toMatchObject([
      { kind: "claim", claim_id, amount: "30.00", balance: "49.00", description: "Paid back on order A-1" },
      { kind: "order", amount: "-30.00", balance: "19.00" },
    ]);
    expect(second.credit_statement.map(({ kind }) => kind)).toEqual(["adjustment", "opening"]);
    expect(JSON.stringify([first, second])).not.toMatch(/secret|ADMIN_KEY/);
    expect((await statement()).entries[2]).toMatchObject({ reference: "secret-8", note: "secret", by: "ADMIN_KEY" });
  });

  test("is corrected in the console by an owner only, with a reason, once for each form", async () => {
    const [owner, agent] = [await colleague(), await colleague("agent@example.com", "agent")];
    const path = "/customer?id=c1";
    const { reference } = (await owner.get(path)).preset;
    const form = { reference, change: "take", amount: "12,50", note: "<b>twice</b>" };
    expect((await agent.post(path, form)).status).toBe(403);
    expect((await agent.post("/customer/collect", { order: "1" })).status).toBe(403);
    expect((await owner.post(path, { ...form, note: " " })).status).toBe(422);
    expect((await owner.post(path, { ...form, change: "add", amount: "-5" })).status).toBe(422);
    expect(textOf(await owner.post(path, { ...form, amount: "41" }))).toContain("there is ¥40.00 of store credit");
    for (const _ of [1, 2]) expect((await owner.post(path, form)).status).toBe(303);
    expect(textOf(await agent.get(path))).toMatch(/−¥12.50 &lt;b&gt;twice.* owner@example.com .*Balance ¥27.50/);
    expect(await balance()).toBe("27.50");
  });
});

describe("an erasure", () => {
  const erase = () => api("POST", "/erasures", { customer_id: ZHANG.id });
  const exported = async () => (await api("GET", "/export/store_credit")).records;

  test("removes the notes, and the order still debits once", async () => {
    await post("5", "a", { note: "张三 phoned" });
    const report = await sold(bought("1", "30.00"));
    expect(JSON.stringify(await exported())).toContain("张三 phoned");
    await erase();
    await report({ payments: [credit("20"), card("10")] });
    const entries = await exported();
    expect(entries.map((entry) => entry.balance)).toEqual([4000, 4500, 1500, 2500]);
    expect(JSON.stringify(entries)).not.toMatch(/张三|"c1"|:c1\b/);
    expect((await post("5", "b")).status).toBe(404);
  });

  test("is not undone by a change that was under way", async () => {
    const held = aroundCommits(async (run) => {
      held.mockRestore();
      await erase();
      return run();
    });
    expect((await post("5", "a", { note: "张三 phoned" })).status).toBe(404);
    const { results } = await env.DB.prepare("SELECT * FROM customers, credit_entries").all();
    expect(JSON.stringify(results)).not.toMatch(/张三|"c1"|:c1\b/);
  });
});

describe("a restore", () => {
  test("names the lost changes, and sending everything again takes each once", async () => {
    const restore = await backUp();
    const orders = [bought("1", "10"), bought("2", "15", { payments: [credit("15", "checkout")] })];
    await post("-15", "checkout");
    await put(...orders);
    await cron();
    await restore();
    await cron();
    expect(await alerts()).toEqual([expect.stringMatching(/× 1 checkout\n.* sent again × 1 1\n/)]);
    await put(...orders);
    expect((await post("-15", "checkout")).body).toMatchObject({ balance: "15.00", duplicate: true });
  });

  test("tells the owner that credit can be spent again, even if it cannot name the spending", async () => {
    const restore = await backUp();
    await put(order("1"));
    await cron();
    await post("-15", "checkout");
    await restore();
    await cron();
    expect([await balance(), await alerts()]).toEqual(["40.00", [expect.stringContaining("can spend it again")]]);
  });

  test("books lost credit again before a debit is judged", async () => {
    await put(order("1"));
    const restore = await backUp();
    await returning(await shopper(), "1", "1", { refund_to: "store_credit" });
    await restore();
    expect((await post("-300", "a")).body.balance).toBe("39.00");
  });

  test("does not take a lost swap's difference twice", async () => {
    await post("100", "gift");
    const restore = await backUp();
    const first = basket("1", { ...UNSHIPPED, placed_at: now() });
    await put(first);
    const items = swap("SILK");
    await (await shopper()).call("change_order", { order_id: "1", items, payment_method_id: "store_credit" });
    await restore();
    await put({ ...first, payments: [...first.payments, credit("30")] });
    await cron();
    expect([await balance(), (await list("claims")).length]).toEqual(["110.00", 1]);
  });
});
