import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startThrowaway } from "../../src/cli/dev/throwaway.ts";
import { startResend } from "../fakes/resend.ts";
import { startShop } from "../support/harness.ts";
import { follow, goBack, launch, newPage, signInAsOwner } from "./browser.ts";
import { faultsOf, PHONE } from "./looks.ts";

const TUTORIAL = readFileSync("docs/owner/start.md", "utf8").replace(/\s+/g, " ");

let browser;
beforeAll(async () => {
  browser = await launch();
});
afterAll(() => browser?.close());

const ticked = (page) => page.locator(".step.done h3").allTextContents();

/** Someone who does only what the tutorial names in bold, and in its order. */
function reader(page) {
  let read = 0;
  const named = (words) => {
    read = TUTORIAL.indexOf(`**${words}**`, read);
    expect(read, words).toBeGreaterThan(0);
    return words;
  };
  const control = (words) => {
    const name = { name: named(words), exact: true };
    return page.getByRole("button", name).or(page.getByRole("link", name)).first();
  };
  return {
    control,
    go: (words) => follow(page, control(words)),
    field: (words) => page.getByLabel(named(words)).and(page.locator("input, select, textarea")).first(),
    /** With SCREENSHOTS set to a folder, these are the tutorial's pictures. */
    async picture(name) {
      expect(await faultsOf(page, "en", `tutorial-${name}`)).toEqual([]);
      await page.emulateMedia({ colorScheme: "light" });
      if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `start-${name}.png`) });
    },
  };
}

test("the tutorial takes an owner from an empty shop to a first refund", async () => {
  const server = await startThrowaway({ empty: true });
  onTestFinished(() => server.stop());
  const { url, admin_key } = server.credentials;
  const page = await newPage(browser, { delay: 60, locale: "en-US", viewport: { width: 1200, height: 760 } });
  const { control, go, field, picture } = reader(page);

  await page.goto(`${url}/setup`);
  await field("Owner's email").fill("owner@example.com");
  await field("Admin key").fill(admin_key);
  await go("Sign in as owner");
  expect(await ticked(page)).toEqual([]);
  await picture("checklist");

  await go("Change the policy");
  await field("Name").fill("Oak & Ash");
  await field("Currency").fill("USD");
  await field("Time zone").fill("America/New_York");
  await field("Return address").fill("9 Example Road, Boston");
  await go("Review changes");
  await go("Save these changes");

  await go("Set-up");
  await go("Import a file");
  const [template] = await Promise.all([page.waitForEvent("download"), control("Download the template").click()]);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), field("Choose files").press("Space")]);
  await chooser.setFiles({ name: "orders.csv", mimeType: "text/csv", buffer: readFileSync(await template.path()) });
  const save = control("Import 2 orders");
  await save.waitFor();
  await picture("import");
  await save.click();
  await page.getByText("2 orders imported").first().waitFor();

  await field("Find an order").fill("doe 0142");
  await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
  await follow(page, page.getByRole("link", { name: "A1001" }).first());
  await picture("order");
  await go("Refund");
  await field("Oak stool").check();
  await field("Reason").selectOption({ label: "Faulty" });
  await field("Nothing to send back").check();
  await go("See the price");
  await picture("price");
  await go("Refund $40.50");

  await field("Payment reference").fill("BANK-0001");
  await picture("pay");
  await go("Mark paid");
  await go("Set-up");
  expect(await ticked(page)).toEqual(["Set your policy", "Bring in your orders", "Make a refund"]);
  const claims = await fetch(`${url}/api/v1/claims`, { headers: { authorization: `Bearer ${admin_key}` } });
  expect((await claims.json()).claims).toMatchObject([
    { order_id: "A1001", status: "succeeded", amount: "40.50", payouts: [{ reference: "BANK-0001" }] },
  ]);
});

test("an owner on a phone tries a sender, and finds what another provider lacks, in Chinese", async () => {
  const resend = await startResend();
  const shop = await startShop({ ...resend.secrets, STRIPE_SECRET_KEY: "pk_the_wrong_kind" });
  onTestFinished(() => Promise.all([shop.close(), resend.close()]));
  const page = await newPage(browser, { delay: 60, locale: "zh-CN", viewport: PHONE });
  const look = async (name) => expect(await faultsOf(page, "zh-CN", `connections-${name}`)).toEqual([]);
  await signInAsOwner(page, shop);
  expect(await ticked(page)).not.toContain("连接支付通道");
  await look("checklist");

  await follow(page, page.getByRole("link", { name: "查看配置" }));
  expect(await page.locator("main li .tag").allTextContents()).toEqual(["格式不正确", "未设置"]);
  await look("stripe");
  await follow(page, page.getByRole("link", { name: "全部连接" }));
  await look("all");
  await follow(page, page.getByRole("link", { name: "Resend" }));
  await page.fill("#to", "13800138000");
  await follow(page, "发送测试消息");
  await look("refused");
  await page.fill("#to", "owner@example.com");
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "发送测试消息" }).dblclick()]);
  await look("sent");
  expect(await resend.sentTo("owner@example.com")).toMatchObject([{ text: expect.stringContaining("测试消息") }]);
  expect(await goBack(page)).toContain("Resend");
});
