import { applyAction } from "../../domain/claims/actions/apply.ts";
import { approvable } from "../../domain/claims/actions/approve.ts";
import type { Claim } from "../../domain/claims/claim.ts";
import { checkGate } from "../../domain/claims/payment-gate.ts";
import { formatAmount } from "../../domain/money/amounts.ts";
import type { Situation } from "../../domain/orders/order-state.ts";
import type { Caller } from "../../domain/people/caller.ts";
import type { Buyer } from "../../domain/people/contact.ts";
import { needsPhoto } from "../../domain/photos/claim-photos.ts";
import { orRefusal, Refusal } from "../../domain/refusal.ts";
import { LEFT_OUT } from "../../locales/console/approvals.ts";
import { capitalized, type Text } from "../../locales/text.ts";
import { loadClaims } from "../../store/claims/claims.ts";
import { loadNotes, type Note } from "../../store/claims/teamwork.ts";
import { counted } from "../../store/counted.ts";
import type { Desk } from "../desk.ts";
import { asRefusal, logFault } from "../faults.ts";
import { claimIn, openOrder } from "../orders/open-order.ts";
import { actOnClaim } from "./act-on-claim.ts";

/** Approving several claims at once. Each is an ordinary approval, of the very figure that was in the total. */

/** What the person saw of one claim. */
export type Seen = { claim_id: string; version: number; amount: string; goods_to_come: boolean };

/** `claim` is at the price that approving it would pay. Its latest `note` may be a colleague's warning. */
export type Reviewed = { claim: Claim; buyer: Buyer; seen: Seen; note?: Note };

export type LeftOut = { claim_id: string; claim?: Claim; because: Text };

function review(asked: Claim, situation: Situation, caller: Caller, earlier: Reviewed[]): Reviewed | Text {
  if (asked.status !== "awaiting_approval") return LEFT_OUT.decided;
  const found = checkGate(asked, situation);
  if (found.stop) return found.stop === "disputed" ? LEFT_OUT.disputed : LEFT_OUT.orderChanged;
  if (needsPhoto(asked)) return LEFT_OUT.noPhoto;
  const { goods = "on_receipt" } = asked.by_staff ?? {};
  if (asked.overrides || goods !== "on_receipt") return LEFT_OUT.exception;
  // Approving one changes the order, and can change what the other comes to.
  if (earlier.some(({ claim }) => claim.order_id === asked.order_id)) return LEFT_OUT.sameOrder;
  const claim = approvable(found);
  const amount = formatAmount(claim.amount, claim.currency);
  const tried = orRefusal(() => applyAction(asked, { type: "approve", amount }, situation, caller));
  if (tried instanceof Refusal) return capitalized(tried.textFor("person"));
  const { order, version } = situation.state;
  const goods_to_come = claim.returns_goods && !claim.goods?.complete;
  return { claim, buyer: order.customer, seen: { claim_id: claim.id, version, amount, goods_to_come } };
}

/** Which of these can be approved together, and why the others cannot. In turn, since each loads a whole order. */
export async function reviewApprovals(desk: Desk, caller: Caller, claimIds: string[]) {
  const ready: Reviewed[] = [];
  const left: LeftOut[] = [];
  for (const claim_id of claimIds) {
    try {
      const situation = await openOrder(desk, caller, { claim_id });
      const claim = claimIn(situation.state, claim_id);
      const found = review(claim, situation, caller, ready);
      if ("seen" in found) ready.push({ ...found, note: (await loadNotes(desk.db, claim_id)).at(-1) });
      else left.push({ claim_id, claim, because: found });
    } catch (error) {
      left.push({ claim_id, because: capitalized(asRefusal(error, "approvals").textFor("person")) });
    }
  }
  return { ready, left };
}

/** Of the 1,000 that a request may make. The rest are for the last approval, and for providers that answer late. */
const MOST_QUERIES = 600;
const MOST_WAIT = 20_000;

export type Outcomes = Record<"approved" | "refused" | "failed" | "untried", string[]>;

/** `pay` is for those whose goods are to come back. It begins no approval for which the request has no room. */
export async function approveMany(desk: Desk, caller: Caller, claims: Seen[], pay: "now" | "on_receipt") {
  const { db, queries } = counted(desk.db);
  const until = desk.now() + MOST_WAIT;
  async function approve({ claim_id, version, amount, goods_to_come }: Seen): Promise<keyof Outcomes> {
    if (queries() > MOST_QUERIES || desk.now() > until) return "untried";
    const action = { type: "approve" as const, pay: goods_to_come ? pay : ("now" as const), amount };
    try {
      await actOnClaim({ ...desk, db }, caller, claim_id, action, version);
      return "approved";
    } catch (error) {
      if (error instanceof Refusal) return "refused";
      logFault(error, "approvals");
      return "failed";
    }
  }
  const outcomes: Outcomes = { approved: [], refused: [], failed: [], untried: [] };
  for (const seen of claims) outcomes[await approve(seen)].push(seen.claim_id);
  return outcomes;
}

/** How each claim stands afterwards, and why any was skipped. */
export async function reportApprovals(desk: Desk, caller: Caller, { approved, refused, failed, untried }: Outcomes) {
  const done = await loadClaims(desk.db, approved);
  const { ready, left } = await reviewApprovals(desk, caller, [...refused, ...failed, ...untried]);
  const waiting = ready.map(({ claim }): LeftOut => {
    const because = untried.includes(claim.id) ? LEFT_OUT.noRoom : LEFT_OUT.changed;
    return { claim_id: claim.id, claim, because };
  });
  return {
    approved: approved.flatMap((id) => done.filter((claim) => claim.id === id)),
    skipped: [...left, ...waiting].map((it) =>
      failed.includes(it.claim_id) ? { ...it, because: LEFT_OUT.failed } : it,
    ),
    again: waiting.map(({ claim_id }) => claim_id),
  };
}
