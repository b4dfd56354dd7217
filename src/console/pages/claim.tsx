import { Hono } from "hono";
import { sandboxScan, sandboxScanInput } from "../../desk/carriers/sandbox-scans.ts";
import { actOnClaim } from "../../desk/claims/act-on-claim.ts";
import { previewAction } from "../../desk/claims/preview-action.ts";
import { assignClaims, MOST_NOTE, noteOnClaim } from "../../desk/claims/teamwork.ts";
import { type Case, openCase } from "../../desk/inbox.ts";
import { firstChangeSince } from "../../desk/orders/order-history.ts";
import { openPhoto } from "../../desk/photos/read-photos.ts";
import type { Action } from "../../domain/claims/actions/apply.ts";
import { isUnpaidRefund } from "../../domain/claims/actions/receive.ts";
import { type Claim, isSettled } from "../../domain/claims/claim.ts";
import { cleanLines } from "../../domain/input/plain-text.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import { digestOf } from "../../domain/orders/order.ts";
import { Refusal } from "../../domain/refusal.ts";
import { frameWords } from "../../locales/console/frame.ts";
import { inboxWords } from "../../locales/console/inbox.ts";
import { CLAIM_STATUS } from "../../locales/console/names.ts";
import { receiptWords as words } from "../../locales/console/parcels.ts";
import { why } from "../../locales/refusals.ts";
import { capitalized, sentences } from "../../locales/text.ts";
import { formOf, httpStatus, type Web, type WebContext } from "../../web/app.tsx";
import { photoReply } from "../../web/photo-reply.ts";
import { claimPath } from "../claims/form-parts.tsx";
import { dueText } from "../claims/lines.tsx";
import { type Form, isParcel, type Typed } from "../claims/read-fields.ts";
import { readClaimForm } from "../claims/read-form.ts";
import { missingFrom } from "../claims/read-receipt.ts";
import { showClaim } from "../inbox/show-inbox.tsx";
import { Notice, Overtaken } from "../parts.tsx";
import { backTo, cameFrom } from "../posts.ts";
import { orderPath } from "../view.ts";

/** One claim's page, to which a slip's code leads, and where every form about a claim is sent. */

/** What a person must read before a return ends short. It is about these very figures, so an edit is warned of anew. */
async function warningOf(c: WebContext, claim: Claim, action: Action, version: number): Promise<Typed["warning"]> {
  const missing = missingFrom(claim, action);
  if (missing.length === 0) return undefined;
  const after = await previewAction(c.var.desk, c.var.caller, claim.id, action);
  const outcome = isUnpaidRefund(claim)
    ? words.endsUnpaid(showMoney(after.amount, claim.currency), showMoney(claim.amount, claim.currency))
    : isSettled(claim)
      ? words.endsPaid
      : words.endsExchange;
  const text = sentences(words.missing(dueText({ claim }, missing)), outcome);
  return { text, about: String(digestOf([version, action])) };
}

/** The page that the form was on. */
const whereTheyWere = (c: WebContext, claim: Claim): string =>
  c.req.query("from") === "order"
    ? `${orderPath(claim.order_id)}#${claim.id}`
    : claimPath(claim.id) + new URL(c.req.url).search;

async function takeStep(c: WebContext, { claim, version }: Case & { claim: Claim }, form: Form) {
  const { desk, caller, view } = c.var;
  // A form's fields mean what they did on the page that was seen.
  if (Number(form.version) !== version) throw new Refusal(why.stale());
  const read = readClaimForm(claim, form);
  if ("errors" in read) return showClaim(c, { status: 422, typed: { form, ...read } });
  const warning = await warningOf(c, claim, read.action, version);
  if (warning && warning.about !== form.warned) return showClaim(c, { typed: { form, warning } });
  const { status } = (await actOnClaim(desk, caller, claim.id, read.action, version)).claim;
  return backTo(c, whereTheyWere(c, claim), inboxWords.acted(claim.order_name, view.say(CLAIM_STATUS[status])));
}

async function addNote(c: WebContext, claim: Claim, form: Form) {
  const { note = "" } = form;
  const text = cleanLines(note, MOST_NOTE);
  const error = note.length > MOST_NOTE ? frameWords.tooLong(MOST_NOTE) : !text && frameWords.required;
  if (error) return showClaim(c, { status: 422, typed: { form, errors: { note: error } } });
  await noteOnClaim(c.var.desk, c.var.caller, claim.id, text);
  return backTo(c, whereTheyWere(c, claim), inboxWords.noted);
}

async function assign(c: WebContext, claim: Claim, { assignee = "", was = "" }: Form) {
  await assignClaims(c.var.desk, c.var.caller, [claim.id], assignee, was);
  return backTo(c, whereTheyWere(c, claim), inboxWords.assigned(assignee));
}

export const claim = new Hono<Web>()
  .get("/:id", (c) => showClaim(c))
  .get("/:id/photos/:photo", async (c) =>
    photoReply(await openPhoto(c.var.desk, c.var.caller, c.req.param("id"), c.req.param("photo"))),
  )
  .post("/:id", async (c) => {
    const { desk, view } = c.var;
    const form = await formOf(c);
    const found = await openCase(desk, c.req.param("id"));
    const { claim } = found;
    try {
      if (form.move === "note") return await addNote(c, claim, form);
      if (form.move === "assign") return await assign(c, claim, form);
      return await takeStep(c, found, form);
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      if (refusal.code === "reason_needed")
        return showClaim(c, { status: 422, typed: { form, errors: { why: capitalized(refusal.textFor("person")) } } });
      const isStale = refusal.code === "stale";
      const notice = isStale ? (
        <Overtaken by={await firstChangeSince(desk, claim.order_id, Number(form.version))} />
      ) : (
        <Notice tone="bad">{view.explain(refusal)}</Notice>
      );
      // The parcel may be the one that was just recorded, and would be offered again as the next.
      const typed = isStale && isParcel(form) ? undefined : { form };
      return showClaim(c, { status: httpStatus(refusal), notice, typed });
    }
  })
  .post("/:id/scan", async (c) => {
    const { claim } = await openCase(c.var.desk, c.req.param("id"));
    const { data: scan } = sandboxScanInput.safeParse(await formOf(c));
    if (!scan) throw new Refusal(why.noSuchPage());
    await sandboxScan(c.var.desk, scan);
    return backTo(c, cameFrom(c, claimPath(claim.id)));
  });
