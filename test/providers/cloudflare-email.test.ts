import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { connectProviders } from "../../src/connectors/providers.ts";
import { startShop } from "../support/harness.ts";
import { order, ZHANG } from "../support/orders.ts";

const CLOUDFLARE_EMAIL_FROM = '"Example Shop" <help@shop.example>';

/** Moves to a copy of the project in which the binding is uncommented, as the manual says to. */
async function uncommentBinding() {
  const home = process.cwd();
  const copy = await mkdtemp(join(tmpdir(), "aftercare-email-"));
  const config = await readFile("wrangler.toml", "utf8");
  await writeFile(join(copy, "wrangler.toml"), config.replace(/^# (\[\[send_email\]\]\n)# /m, "$1"));
  await mkdir(".wrangler", { recursive: true });
  for (const name of ["build", ".wrangler", "migrations", "node_modules"])
    await symlink(resolve(name), join(copy, name));
  process.chdir(copy);
  onTestFinished(() => {
    process.chdir(home);
    return rm(copy, { recursive: true });
  });
}

test("an email goes through the binding once, and is never more than accepted", async () => {
  await uncommentBinding();
  const shop = await startShop({ CLOUDFLARE_EMAIL_FROM });
  onTestFinished(shop.close);
  await shop.put(order("1", { rail: "manual" }));
  await shop.staff.call("send_notification", { order_id: "1", msg: "<b>您好</b>" });
  await shop.sweep();
  expect(await shop.list("messages", "1")).toMatchObject([{ status: "accepted", channel: "email" }]);
  const { result } = await (await fetch(`${shop.url}/cdn-cgi/local/explorer/api/local/email/sending`)).json();
  expect(result).toMatchObject([{ to: [ZHANG.email], subject: "示例小店：您的订单 1" }]);
});

const connect = (env) => connectProviders(env, { sandbox: false, demo: false });
const MESSAGE = { id: "m", to: ZHANG.email, subject: "Order 1\r\nBcc: x@example.com", text: "One\nTwo" };
const sendThrough = (send, from = CLOUDFLARE_EMAIL_FROM) =>
  connect({ EMAIL: { send }, CLOUDFLARE_EMAIL_FROM: from }).connectors.senders.cloudflare_email.send(MESSAGE);

test.each([
  [CLOUDFLARE_EMAIL_FROM, { name: "Example Shop", email: "help@shop.example" }],
  ["help@shop.example", "help@shop.example"],
])("mail from %s has a subject of one line, and no HTML", async (setting, from) => {
  const sent = [];
  await sendThrough(async (email) => ({ messageId: String(sent.push(email)) }), setting);
  expect(sent).toEqual([{ from, to: ZHANG.email, subject: "Order 1 Bcc: x@example.com", text: "One\nTwo" }]);
});

test.each([
  ["E_RATE_LIMIT_EXCEEDED", "retry"],
  ["E_DAILY_LIMIT_EXCEEDED", "retry"],
  ["E_RECIPIENT_SUPPRESSED", "failed"],
  ["E_SENDER_NOT_VERIFIED", "failed"],
  ["E_INTERNAL_SERVER_ERROR", "unknown"],
  [undefined, "unknown"],
])("the error %s means %s", async (code, state) => {
  const answer = await sendThrough(() => Promise.reject(Object.assign(new Error(`about ${ZHANG.email}`), { code })));
  expect(answer).toMatchObject({ state, problem: code ?? "no_reply" });
});

test("the binding alone turns nothing on, and a setting at fault is named", () => {
  expect(connect({ EMAIL: {} }).providers).toEqual([]);
  expect(connect({ CLOUDFLARE_EMAIL_FROM }).providers).toMatchObject([{ problem: "EMAIL is missing" }]);
  expect(connect({ EMAIL: {}, CLOUDFLARE_EMAIL_FROM: "Example Shop" }).providers).toMatchObject([
    { problem: "CLOUDFLARE_EMAIL_FROM must be an email address, or Name <address>" },
  ]);
});
