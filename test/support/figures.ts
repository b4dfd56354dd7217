import { createExecutionContext, waitOnExecutionContext } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { SANDBOX } from "../../src/connectors/sandbox.ts";
import { openDesk } from "../../src/desk/desk.ts";
import { takeNotices } from "../../src/desk/outbox/provider-notices.ts";
import { colleague, textOf } from "./console.ts";
import { ORIGIN, spyOn } from "./shop.ts";

/** An owner who reads English. */
export async function reader() {
  const member = await colleague("reader@example.com");
  await member.post("/language", { locale: "en" });
  return member;
}

/** The words of the overview, from its first figure on. */
export const overviewOf = async (member, query = "") =>
  textOf(await member.get(`/overview${query}`)).replace(/^.* Earlier (?=Refunded)/, "");

/** The accountant's file, as a row of cells by heading for each line. None of the cells may be quoted. */
export async function fileOf(member, from, to) {
  const { html } = await member.get(`/export?from=${from}&to=${to}&file=csv`);
  const [headings, ...lines] = html
    .trimEnd()
    .split("\r\n")
    .map((line) => line.split(","));
  return lines.map((cells) => Object.fromEntries(headings.map((heading, at) => [heading, cells[at]])));
}

/** The provider says that a refund which it had paid has failed after all. */
export async function failLater({ payouts: [{ payout_id }] }) {
  const lookUp = spyOn(SANDBOX.rail, "lookUp").mockResolvedValue({ state: "failed", problem: "card_closed" });
  const context = createExecutionContext();
  await takeNotices(await openDesk(env, context, ORIGIN), "sandbox", [{ about: "payout", id: payout_id }]);
  await waitOnExecutionContext(context);
  lookUp.mockRestore();
}
