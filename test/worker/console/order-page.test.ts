import { beforeEach, expect, test } from "vitest";
import { basket, stockShop, swap } from "../../support/catalogue.ts";
import { colleague, textOf } from "../../support/console.ts";
import { deliveredDaysAgo, item, LI, order, UNSHIPPED, units, ZHANG } from "../../support/orders.ts";
import { idsOn } from "../../support/search.ts";
import { act, put, setPolicy, shopper, staff, useShop } from "../../support/shop.ts";

useShop();

let owner;
beforeEach(async () => {
  await setPolicy({ locale: "en", instant_refund_limit: "0" });
  owner = await colleague();
});

const read = async (id) => textOf(await owner.get(`/order?id=${id}`));

test("the page shows each part of the bill, and where the money has gone", async () => {
  await put(
    order("1", {
      total: "311.50",
      items: [item("a", "100", { quantity: 2, discount: "20", tax: "18" }), item("b", "90", { tax: "9" })],
      shipping: "10",
      shipping_tax: "1",
      fees: [{ name: "Gift wrap", amount: "3.50" }],
      refunds: [{ amount: "5", reference: "re_outside", items: units("b") }],
    }),
    order("included", { total: "119.00", tax: "19" }),
  );
  const me = await shopper();
  const claim = await me.call("request_return", { order_id: "1", items: units("a") });
  await act(claim, "receive", { deduction: { amount: "9", reason: "Scuffed" } });
  await me.call("request_return", { order_id: "1", items: units("a"), after_claim_id: claim.claim_id });
  const text = await read("1");
  expect(text).toContain("Subtotal ¥290.00 Discount −¥20.00 Shipping ¥10.00 Tax ¥28.00 Gift wrap ¥3.50 Total ¥311.50");
  expect(text).toMatch(/Refunded Refund .*?−¥90.00 Refunded outside Aftercare re_outside −¥5.00 Held for a refund /);
  expect(text).toMatch(/Kept by the shop Scuffed .*?−¥9.00 Left to refund/);
  expect(await read("included")).toContain("Total Includes ¥19.00 of tax ¥119.00");
});

test("every line shows, with its variant and what of it has not shipped", async () => {
  await stockShop();
  const items = Array.from({ length: 15 }, (_, n) => item(`${n}`, "10", { quantity: 2 }));
  const shipments = [deliveredDaysAgo(1, { items: units("0") })];
  await put(order("long", { total: "300.00", items, status: "shipped", shipments }), basket("1", UNSHIPPED));
  expect(await read("long")).toMatch(/SKU-0 1 not shipped.*SKU-14 2 not shipped.*Not shipped 29 items/);
  await (await shopper()).call("change_order", { order_id: "1", items: swap("L") });
  expect(await read("1")).toMatch(/× 2 M 1 swapped for .* · L /);
});

test("the shopper's words and other orders show, and nobody else's", async () => {
  await put(
    order("1", { note: "Leave it <b>next door</b>" }),
    order("earlier", { customer: { email: ZHANG.email } }),
    order("shared-phone", { customer: { ...LI, phone: ZHANG.phone } }),
  );
  const [me, assistant] = [await shopper(), await staff()];
  await me.call("create_ticket", { order_id: "1", summary: "The lid is cracked" });
  await assistant.call("create_ticket", { order_id: "1", summary: "FOR STAFF" });
  const { claim_id } = await assistant.call("process_refund", { order_id: "earlier", amount: "299" });
  const page = await owner.get("/order?id=1");
  const [, said] = /s words(.*?)Delivery/.exec(textOf(page));
  expect(said).toMatch(/The lid is cracked.*Leave it &lt;b&gt;next door/);
  expect(said).not.toContain("FOR STAFF");
  expect(idsOn(page)).toEqual(["earlier"]);
  expect(page.html).toContain(`/console/claims/${claim_id}`);
});
