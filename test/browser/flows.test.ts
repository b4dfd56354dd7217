import { afterAll, beforeAll, expect, test } from "vitest";
import { startThrowaway } from "../../src/cli/dev/throwaway.ts";
import { serve } from "../fakes/server.ts";
import { connectByOAuthWith } from "../support/oauth.ts";
import { order } from "../support/orders.ts";
import { enterCode, follow, launch, newPage, signInAsOwner } from "./browser.ts";

// One shop's first day, in order: each test goes on from the one before.

let server;
let browser;
let host;
let owner;
let assistant;
let url;

beforeAll(async () => {
  [server, browser, host] = await Promise.all([
    startThrowaway({ empty: true }),
    launch(),
    serve(() => ({ body: "Back at the host" })),
  ]);
  url = server.credentials.url;
  owner = await newPage(browser, { permissions: ["clipboard-read", "clipboard-write"] });
});

afterAll(() => Promise.all([browser?.close(), host?.close(), server?.stop()]));

async function savePolicy(fields) {
  await owner.goto(`${url}/console/policy`);
  for (const [label, value] of Object.entries(fields)) await owner.getByLabel(label).fill(value);
  await follow(owner, "Review changes");
  await follow(owner, "Save these changes");
}

test("first run: from the admin key to a policy, a key and orders", async () => {
  await owner.goto(`${url}/console`);
  expect(owner.url()).toBe(`${url}/setup`);
  await signInAsOwner(owner, { url, adminKey: server.credentials.admin_key });
  await savePolicy({
    "Instant refunds, per order": "500",
    "Goodwill, per order": "20",
    "Per shopper and day": "1000",
    "Whole shop, per day": "5000",
  });
  await owner.goto(`${url}/console/access`);
  await owner.getByLabel("Name").fill("Importer");
  await owner.selectOption("#key-role", "admin");
  await Promise.all([owner.waitForEvent("load"), owner.getByRole("button", { name: "Create key" }).dblclick()]);
  await owner.getByRole("button", { name: "Copy" }).click();
  const key = await owner.evaluate("navigator.clipboard.readText()");
  const orders = ["1", "2"].map((id) => order(id, { currency: "USD" }));
  const imported = await fetch(`${url}/api/v1/orders`, {
    method: "PUT",
    headers: { authorization: `Bearer ${key}` },
    body: JSON.stringify({ orders }),
  });
  expect(imported.status).toBe(200);
});

test("OAuth sign-in and consent lead back to the host", async () => {
  const page = await newPage(browser);
  assistant = await connectByOAuthWith(
    url,
    fetch,
    { generation: "session", redirectUrl: `${host.url}/callback` },
    async (authorizationUrl) => {
      await page.goto(String(authorizationUrl));
      await enterCode(page, "owner@example.com");
      expect(await page.textContent("h1")).toBe("Connect Test host?");
      await follow(page, "Allow");
      expect(await page.textContent("body")).toBe("Back at the host");
      return page.url();
    },
  );
  expect((await assistant.call("find_orders")).orders).toHaveLength(2);
});

test("an over-limit refund is approved in the console, and then seen as paid over MCP", async () => {
  const ask = () => assistant.call("process_refund", { order_id: "1", amount: 45, note: "<b>late</b>" });
  expect(await ask()).toMatchObject({ status: "awaiting_approval", rule: "goodwill_limit" });
  const colleague = await owner.context().newPage();
  await Promise.all([owner.goto(`${url}/console`), colleague.goto(`${url}/console`)]);
  expect(await owner.textContent("article q")).toBe("<b>late</b>");
  await follow(owner, "Approve and pay now");
  expect(await owner.textContent("[role=status]")).toContain("order 1 is now: Done");
  await follow(colleague, "Approve and pay now");
  expect(await colleague.textContent("[role=alert]")).toContain("Approved (owner@example.com");
  expect(await ask()).toMatchObject({ status: "succeeded", duplicate: true });
  expect((await assistant.call("query_order", { order_id: "1" })).refunded).toBe("45.00");
  await owner.goto(`${url}/console/mailbox`);
  expect(await owner.textContent("main")).toContain("$45.00 has been refunded");
});

test("a policy edit changes both kb://policy and the next decision", async () => {
  const state = async () => [
    /Up to \S+/.exec((await assistant.client.readResource({ uri: "kb://policy" })).contents[0].text)[0],
    (await assistant.call("quote_refund", { order_id: "2" })).outcome,
  ];
  expect(await state()).toEqual(["Up to $500.00", "succeeded"]);
  await savePolicy({ "Instant refunds, per order": "100" });
  expect(await state()).toEqual(["Up to $100.00", "awaiting_return"]);
  expect((await assistant.call("process_refund", { order_id: "2", amount: 299 })).status).toBe("awaiting_return");
});

test("an edit on the review page is reviewed in turn, and then saved", async () => {
  await owner.goto(`${url}/console/policy`);
  await owner.getByLabel("Days to ask for a return").fill("30");
  await follow(owner, "Review changes");
  await owner.getByLabel("Return address").fill("9 Example Road\nDublin");
  await follow(owner, "Save these changes");
  expect(await owner.textContent("#review")).toMatch(/14 → 30.*9 Example Road Dublin/);
  await follow(owner, "Save these changes");
  expect(await owner.textContent("main")).toMatch(/Saved\..*30 days.*9 Example Road Dublin/s);
});

test("a revoked connection fails on its next call", async () => {
  await owner.goto(`${url}/console/access`);
  await follow(owner, owner.locator("li", { hasText: "Test host" }).getByRole("button", { name: "Revoke" }));
  await follow(owner, "Revoke");
  await expect(assistant.raw("find_orders", {})).rejects.toThrow(/Unauthorized/);
});
