import { why } from "../../locales/refusals.ts";
import { parseAmount, showMoney } from "../money/amounts.ts";
import { sum } from "../money/arithmetic.ts";
import type { Caller } from "../people/caller.ts";
import { can } from "../people/permissions.ts";
import type { Policy } from "../policy/policy.ts";
import { Refusal } from "../refusal.ts";
import { type Claim, isHolding } from "./claim.ts";
import { type Books, checkGate } from "./payment-gate.ts";

/** The owner's cap on what agents give on one order. It adds up over all of them, so that splitting gains nothing. */

/** Compensation makes a replacement no cheaper to send. */
const replacedIn = ({ lines }: Claim) => sum(lines, (line) => line.worth + (line.markdown ?? 0));

/** What a claim puts on somebody's word. A replacement counts as its goods do, and so does a difference to collect. */
export function stakeOf(claim: Claim): number {
  const { kind, applied, replacement, amount, bonus, charge } = claim;
  const sends = kind === "exchange" && replacement?.given_up_at === undefined;
  if (!isHolding(claim)) return sends && applied ? replacedIn(claim) : 0;
  return (sends ? replacedIn(claim) : amount + bonus) + (charge?.amount ?? 0);
}

/** Postage stays paid when its claim is rejected. */
const mostGivenOn = (claim: Claim) => stakeOf(claim) + (claim.postage?.status === "paid" ? claim.postage.amount : 0);

/** An agent can have an assistant give goodwill for her, so that uses up the cap too. */
function usedBy(claim: Claim): number {
  const isUnaided = !claim.approved || claim.limited_at !== undefined;
  const goodwill = claim.allowance === "goodwill" && isUnaided ? claim.amount : 0;
  return Math.min((claim.by_agents ?? 0) + goodwill, mostGivenOn(claim));
}

/** With none set, agents decide on what others ask for, and not on what was started in the console. */
function capOn({ currency, by_staff, status, agent_agreed }: Claim, policy: Policy): number {
  if (policy.agent_limit === undefined)
    return by_staff && (status === "awaiting_approval" || agent_agreed) ? 0 : Number.POSITIVE_INFINITY;
  return currency === policy.currency ? parseAmount(policy.agent_limit, currency) : 0;
}

/** `after` with `more` put down to agents, or the refusal if the order's cap has no room for it. */
export function givenByAgent(before: Claim, after: Claim, more: number, { state, book }: Books): Claim | Refusal {
  if (more <= 0) return after;
  const given = { ...after, by_agents: Math.min((after.by_agents ?? 0) + more, mostGivenOn(after)) };
  const others = state.claims.filter(({ id }) => id !== after.id);
  const over = sum([...others, given], usedBy) - capOn(before, book.policy);
  if (over <= 0) return given;
  const money = (minor: number) => showMoney(minor, after.currency);
  return new Refusal(over < more ? why.overCap(money(more), money(more - over)) : why.noCapLeft());
}

/** A price can rise after an agent has agreed to it, as when compensation that came off it is rejected. The rise is hers too. */
export const withRise = (claim: Claim, priced: Claim, books: Books): Claim | Refusal =>
  claim.agent_agreed ? givenByAgent(claim, priced, stakeOf(priced) - stakeOf(claim), books) : priced;

/** Why this person cannot approve the claim as it is priced today, if the cap is in the way. */
export function capOnApproving(claim: Claim, books: Books, caller: Caller): Refusal | undefined {
  if (!can(caller, "give_within_cap")) return undefined;
  const priced = { ...checkGate(claim, books).priced, approved: true };
  const given = givenByAgent(claim, priced, stakeOf(priced), books);
  return given instanceof Refusal ? given : undefined;
}
