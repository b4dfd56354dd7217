import { expect, test } from "vitest";
import { basket } from "../../support/catalogue.ts";
import { colleague, textOf } from "../../support/console.ts";
import { browser } from "../../support/oauth.ts";
import { POLICY } from "../../support/orders.ts";
import { act, api, ORIGIN, put, request, send, staff, useShop } from "../../support/shop.ts";

useShop({ ...POLICY, locale: "en" });

test("a missing order has one cause, and a remedy for each reader", async () => {
  const cause = "here is no order 9 that you can see";
  expect(await (await staff()).refusal("query_order", { order_id: "9" })).toBe(
    `order_not_found: t${cause}; check the number, or call find_orders.`,
  );
  expect(textOf(await (await colleague()).get("/order?id=9"))).toContain(`T${cause}; check the number.`);
});

test("a program is not sent to a tool", async () => {
  expect(JSON.stringify(await request("GET", "/claims/clm_9"))).toContain("check the id, or list the order's claims.");
});

test("a person who is too late for a claim is not shown the names of its status and action", async () => {
  await put(basket("1"));
  const claim = await (await staff()).call("process_refund", { order_id: "1", amount: 200 });
  await act(claim, "reject");
  const { version } = await api("GET", `/claims/${claim.claim_id}`);
  const page = textOf(
    await (await colleague()).post(`/claims/${claim.claim_id}`, { version, move: "mark_paid", reference: "bank-7" }),
  );
  expect(page).toContain("That cannot be done to this claim as it stands");
  expect(page).not.toContain("mark_paid");
});

test("someone signing in is told what to type", async () => {
  await api("PUT", "/staff", { email: "owner@example.com", role: "owner" });
  const form = await browser(send).open(`${ORIGIN}/console/sign-in`);
  expect(textOf(await form.submit({ contact: "owner" }))).toContain("phone number; type it in full");
});
