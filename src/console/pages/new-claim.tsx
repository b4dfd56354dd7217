import { Hono } from "hono";
import { claimsSince, type Intent, previewStart, sentBefore, startClaim } from "../../desk/claims/start-claim.ts";
import { openOwnOrder } from "../../desk/orders/own-orders.ts";
import { TASKS, tasksOn } from "../../domain/claims/by-staff/tasks.ts";
import type { Claim } from "../../domain/claims/claim.ts";
import { label } from "../../domain/input/fields.ts";
import { clean } from "../../domain/input/plain-text.ts";
import { Refusal } from "../../domain/refusal.ts";
import { frameWords } from "../../locales/console/frame.ts";
import { nextWords, newClaimWords as words } from "../../locales/console/new-claim.ts";
import { askingWords } from "../../locales/portal/asking.ts";
import { capitalized, type Text } from "../../locales/text.ts";
import { readAddress } from "../../ui/address-fields.tsx";
import { formOf, httpStatus, type Web, type WebContext } from "../../web/app.tsx";
import { claimPath } from "../claims/form-parts.tsx";
import { MOST_REASON } from "../claims/read-fields.ts";
import { showForm, type Trouble } from "../new-claim/form.tsx";
import { picksFrom, readPicks, reviewPath } from "../new-claim/picks.ts";
import { Review } from "../new-claim/review.tsx";
import { MadeSince, type Step, showStep } from "../new-claim/steps.tsx";
import { Notice } from "../parts.tsx";
import { backTo } from "../posts.ts";

/** From an order to a claim, in two steps. Nothing is stored before the last. */

/** Half of what Cloudflare takes, since signing in again wraps one address in another. */
const LONGEST_ADDRESS = 8000;

async function open(c: WebContext): Promise<Step> {
  const query = c.req.query();
  const own = await openOwnOrder(c.var.desk, c.var.caller, clean(query.order ?? "", 100));
  const task = TASKS.find((it) => it === query.do) ?? tasksOn(own.order, own.ledger)[0] ?? "refund";
  const after = query.after ?? own.claims.at(-1)?.id;
  const begun = { order: own.order.id, do: task, after: own.claims.find(({ id }) => id === after)?.id ?? "" };
  return { own, task, begun, picks: { ...query, ...begun } };
}

const orRefused = <T,>(work: Promise<T>): Promise<T | Refusal> =>
  work.catch((error) => (error instanceof Refusal ? error : Promise.reject(error)));

const troubleOf = (refusal: Refusal): Trouble => ({
  status: httpStatus(refusal),
  problem: capitalized(refusal.textFor("person")),
});

const intentOf = ({ own, begun }: Step, read: Pick<Intent, "request" | "choices">): Intent => ({
  ...read,
  order_id: own.order.id,
  after: begun.after || undefined,
});

const readStep = ({ picks, task, own }: Step) => readPicks(picks, task, own.ledger.lines, own.order.currency);

function showMadeSince(c: WebContext, step: Step, status?: Trouble["status"]) {
  const claims = claimsSince(step.own.claims, step.begun.after);
  return claims.length > 0 && showStep(c, step, <MadeSince claims={claims} picks={step.picks} />, status);
}

/** The claim as it would be made now, or else the form with what is in the way. */
async function showReview(c: WebContext, sent: Trouble & { reason?: string; error?: Text } = {}) {
  const { desk, caller, view } = c.var;
  const step = await open(c);
  const overtaken = showMadeSince(c, step, sent.status);
  if (overtaken) return overtaken;
  const read = readStep(step);
  if ("errors" in read) return showForm(c, step, { ...read, status: 422 });
  const preview = await orRefused(previewStart(desk, caller, step.own.situation, intentOf(step, read)));
  if (preview instanceof Refusal) return showForm(c, step, troubleOf(preview));
  const content = [
    sent.problem && <Notice tone="bad">{view.say(sent.problem)}</Notice>,
    <Review {...step} {...preview} reason={sent.reason} error={sent.error} />,
  ];
  return showStep(c, step, content, sent.status);
}

/** One that she must pay by hand says so itself. */
function toClaim(c: WebContext, { id, status }: Claim) {
  const made = status === "awaiting_approval" ? nextWords.madeForOwner : nextWords.made;
  return backTo(c, claimPath(id), status === "awaiting_payout" ? undefined : made);
}

export const newClaim = new Hono<Web>()
  .get("/", async (c) => showForm(c, await open(c)))
  .post("/", async (c) => {
    const step = await open(c);
    const picks = { ...step.begun, ...picksFrom(await formOf(c), step.task, step.own.ledger.lines) };
    const path = reviewPath(picks);
    if (path.length <= LONGEST_ADDRESS) return c.redirect(path, 303);
    return showForm(c, { ...step, picks }, { status: 422, errors: { items: words.tooMany } });
  })
  .get("/review", (c) => showReview(c))
  .post("/review", async (c) => {
    const { desk, caller } = c.var;
    const [step, { seal = "", why: reason = "" }] = await Promise.all([open(c), formOf(c)]);
    // The first click may have taken the very units that the picks name.
    const hers = sentBefore(step.own.claims, step.begun.after, caller, seal);
    if (hers) return toClaim(c, hers);
    const read = readStep(step);
    if ("errors" in read) return showReview(c, { status: 409 });
    if (reason.length > MOST_REASON)
      return showReview(c, { status: 422, reason, error: frameWords.tooLong(MOST_REASON) });
    const confirmed = { seal, reason: label(MOST_REASON).safeParse(reason).data };
    const made = await orRefused(startClaim(desk, caller, intentOf(step, read), confirmed));
    if (!(made instanceof Refusal)) return toClaim(c, made);
    const trouble = troubleOf(made);
    if (made.code === "reason_needed") return showReview(c, { status: 422, reason, error: trouble.problem });
    return showReview(c, { ...trouble, reason, ...(made.code === "stale" && { problem: words.moved }) });
  })
  .get("/address", async (c) => showForm(c, await open(c)))
  .post("/address", async (c) => {
    const [step, typed] = await Promise.all([open(c), formOf(c)]);
    const { address, faults } = readAddress(typed);
    if (!address) return showForm(c, step, { status: 422, typed, faults, problem: askingWords.checkAddress });
    const intent = intentOf(step, { request: { kind: "change", address }, choices: { done_in_shop: !!typed.done } });
    const made = await orRefused(startClaim(c.var.desk, c.var.caller, intent, {}));
    if (!(made instanceof Refusal)) return toClaim(c, made);
    const now = await open(c);
    return showMadeSince(c, now, 409) || showForm(c, now, { ...troubleOf(made), typed });
  });
