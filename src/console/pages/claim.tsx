import { Hono } from "hono";
import type { Child } from "hono/jsx";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { sandboxScan, sandboxScanInput } from "../../desk/carriers/sandbox-scans.ts";
import { actOnClaim } from "../../desk/claims/act-on-claim.ts";
import { previewAction } from "../../desk/claims/preview-action.ts";
import { openCase } from "../../desk/inbox.ts";
import { firstChangeSince } from "../../desk/orders/order-history.ts";
import { openPhoto } from "../../desk/photos/read-photos.ts";
import type { Action } from "../../domain/claims/actions/apply.ts";
import { isUnpaidRefund } from "../../domain/claims/actions/receive.ts";
import { allows, type Claim, isSettled, owesGoods } from "../../domain/claims/claim.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import { digestOf } from "../../domain/orders/order.ts";
import { Refusal } from "../../domain/refusal.ts";
import { caseWords } from "../../locales/console/cases.ts";
import { receiptWords as words } from "../../locales/console/parcels.ts";
import { why } from "../../locales/refusals.ts";
import { sentences } from "../../locales/text.ts";
import { capitalised, formOf, httpStatus, type Web, type WebContext } from "../../web/app.tsx";
import { photoReply } from "../../web/photo-reply.ts";
import { CaseCard } from "../claims/card.tsx";
import { claimPath } from "../claims/form-parts.tsx";
import { fewOf } from "../claims/parcel-facts.tsx";
import type { Form, Typed } from "../claims/read-fields.ts";
import { readClaimForm } from "../claims/read-form.ts";
import { missingFrom } from "../claims/read-receipt.ts";
import { ReceiptForm } from "../claims/receipt-form.tsx";
import { show } from "../frame.tsx";
import { Notice, Overtaken } from "../parts.tsx";

/** One claim's page, to which a slip's code leads, and where every form about a claim is sent. */

const isParcel = ({ move }: Form) => move === "parcel" || move === "last_parcel";

async function showCase(c: WebContext, status: ContentfulStatusCode, notice?: Child, typed?: Typed) {
  const found = await openCase(c.var.desk, c.req.param("id") ?? "");
  const { claim } = found;
  const title = c.var.view.say(caseWords.order(claim.order_name));
  const card = <CaseCard {...found} typed={typed} alone />;
  const receipt = allows(claim, "receive") && owesGoods(claim) && (
    <ReceiptForm claim={claim} state={found} typed={typed} />
  );
  // On a phone, a form that has come back would otherwise be out of sight, with its warning.
  const cameBack = typed?.errors || typed?.warning;
  const parts = cameBack && isParcel(typed.form) ? [receipt, card] : [card, receipt];
  return show(c, { section: "inbox", title, status }, () => [notice, ...parts]);
}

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
  const text = sentences(words.missing(fewOf(missing.map(({ name, left }) => `${name} × ${left}`))), outcome);
  return { text, about: String(digestOf([version, action])) };
}

export const claim = new Hono<Web>()
  .get("/:id", (c) => showCase(c, 200))
  .get("/:id/photos/:photo", async (c) =>
    photoReply(await openPhoto(c.var.desk, c.var.caller, c.req.param("id"), c.req.param("photo"))),
  )
  .post("/:id", async (c) => {
    const { desk, caller, view } = c.var;
    const form = await formOf(c);
    const { claim, version } = await openCase(desk, c.req.param("id"));
    const seen = Number(form.version);
    try {
      // A form's fields mean what they did on the page that was seen.
      if (seen !== version) throw new Refusal(why.stale());
      const read = readClaimForm(claim, form);
      if ("errors" in read) return await showCase(c, 422, undefined, { form, ...read });
      const warning = await warningOf(c, claim, read.action, version);
      if (warning && warning.about !== form.warned) return await showCase(c, 200, undefined, { form, warning });
      await actOnClaim(desk, caller, claim.id, read.action, seen);
      return c.redirect(`/console?acted=${claim.id}`, 303);
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      const isStale = refusal.code === "stale";
      const notice = isStale ? (
        <Overtaken by={await firstChangeSince(desk, claim.order_id, seen)} />
      ) : (
        <Notice tone="bad">{capitalised(view.say(refusal.textFor("person")))}</Notice>
      );
      // The parcel may be the one that was just recorded, and would be offered again as the next.
      return showCase(c, httpStatus(refusal), notice, isStale && isParcel(form) ? undefined : { form });
    }
  })
  .post("/:id/scan", async (c) => {
    const { claim } = await openCase(c.var.desk, c.req.param("id"));
    const { data: scan } = sandboxScanInput.safeParse(await formOf(c));
    if (!scan) throw new Refusal(why.noSuchPage());
    await sandboxScan(c.var.desk, scan);
    return c.redirect(claimPath(claim.id), 303);
  });
