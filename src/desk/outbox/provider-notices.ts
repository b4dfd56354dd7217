import type { Notice } from "../../connectors/connector.ts";
import { isFinal } from "../../domain/orders/provider-reports.ts";
import { copyId, type JobOf } from "../../domain/outbox/jobs.ts";
import { type Caller, system } from "../../domain/people/caller.ts";
import { readVersion } from "../../store/audit-trail.ts";
import { setOptOut } from "../../store/messages/opt-outs.ts";
import { loadOrders, orderSubject, ownersOf } from "../../store/orders/orders.ts";
import { loadReport, saveReport } from "../../store/orders/provider-reports.ts";
import { loadJob, noteDelivery } from "../../store/outbox/jobs.ts";
import { nameRecord } from "../../store/outbox/records.ts";
import { notePassage, noteRefusal } from "../../store/outbox/refusals.ts";
import { batch } from "../../store/sql.ts";
import { recheckAlertsOn, recheckIfLost } from "../../store/tickets/rechecks.ts";
import { audited } from "../audit-trail.ts";
import { takeTracking } from "../carriers/scans.ts";
import type { Desk } from "../desk.ts";
import { fallBack } from "../messages/fallback.ts";
import { contactIn, readContact } from "../people/shoppers.ts";
import { hashOf } from "../secrets.ts";
import { write } from "../write.ts";
import { recordJob } from "./new-jobs.ts";
import { recheck } from "./payouts.ts";
import { briefly, dispatch, runDue } from "./run.ts";

/** What providers tell us unasked. Each may come twice, late or out of order, and speaks only of its own provider's work. */

type About<K extends Notice["about"]> = Extract<Notice, { about: K }>;

async function onPayout(desk: Desk, from: string, { id }: About<"payout">): Promise<void> {
  const job = await loadJob(desk.db, "payout", id);
  const progress = job?.route === from && (await recheck(desk, job));
  if (progress) desk.later(dispatch(desk, progress));
}

/** Shops count a webhook as failed after five seconds. */
const READ_WITHIN = 2500;

/** It is stored before it is answered, so the reading can fail, or go on after the reply. */
async function onRecord(desk: Desk, job: JobOf<"record">): Promise<void> {
  await batch(desk.db, nameRecord(job));
  await briefly(desk, runDue(desk, { id: job.doc.id }), READ_WITHIN);
}

/** Gives the orders to which it was news. */
export async function onParcel(desk: Desk, from: string, notice: About<"parcel">): Promise<string[]> {
  const { order_ids, steps } = await takeTracking(desk, from, notice.tracking_number, notice.tracking);
  for (const progress of steps) desk.later(dispatch(desk, progress));
  return order_ids;
}

function onPayment(desk: Desk, from: string, { payments: references, report }: About<"payment">): Promise<void> {
  const payments = references.map((reference) => `${from}:${reference}`);
  const subject = `report:${from}:${report.reference}`;
  return write(
    desk,
    async () => {
      // The versions are read first, so that whatever changes after them fails the commit.
      const version = await readVersion(desk.db, subject);
      const orders = await loadOrders(desk.db, [...(await ownersOf(desk.db, payments)).values()]);
      return { version, orders, stored: await loadReport(desk.db, payments, report.reference) };
    },
    ({ version, orders, stored }) => {
      if (stored && (isFinal(stored) || stored.state === report.state)) return { result: undefined };
      const event = { type: `payment.${report.state}`, actor: system(from), data: { reference: report.reference } };
      return {
        result: undefined,
        events: [
          { ...event, subject, version: version + 1 },
          ...orders.map(({ id, version }) => ({
            ...event,
            subject: orderSubject(id),
            version: version + 1,
            order_id: id,
          })),
        ],
        statements: [saveReport(payments, report), ...recheckAlertsOn(orders.map(({ id }) => id))],
      };
    },
  );
}

async function onConsent(
  desk: Desk,
  from: string,
  { key, contact: written, opted_out }: About<"consent">,
): Promise<void> {
  const contact = contactIn(desk, written);
  const subject = `notice:${from}:${key}`;
  await write(
    desk,
    () => readVersion(desk.db, subject),
    (seen) => {
      if (seen || !contact) return { result: undefined };
      const event = { subject, version: 1, type: consentType(opted_out), actor: system(from), data: {} };
      return { result: undefined, events: [event], statements: [setOptOut(hashOf(contact), opted_out)] };
    },
  );
}

const consentType = (optedOut: boolean) => (optedOut ? "contact.opt_out" : "contact.opt_in");

async function onMessage(desk: Desk, from: string, notice: About<"message">): Promise<void> {
  const { id, state, problem, for_owner } = notice;
  const outcome = { ...notice, status: state };
  const job = state === "failed" ? await loadJob(desk.db, "message", id) : undefined;
  const failed = job?.route === from && job.status !== "failed" && job.status !== "delivered" && job;
  const copy = failed ? await fallBack(desk, failed) : [];
  await batch(desk.db, [
    noteDelivery(id, from, outcome),
    ...copy,
    ...recheckIfLost(id, outcome),
    ...(failed && for_owner ? [noteRefusal(from, problem, true, desk.now())] : []),
    ...(state === "delivered" ? [notePassage(from, true, desk.now())] : []),
  ]);
  if (copy.length) desk.later(runDue(desk, { id: copyId(id) }));
}

export async function takeNotice(desk: Desk, from: string, notice: Notice): Promise<void> {
  if (notice.about === "payout") await onPayout(desk, from, notice);
  else if (notice.about === "payment") await onPayment(desk, from, notice);
  else if (notice.about === "record") await onRecord(desk, recordJob(desk, from, notice.kind, notice.id));
  else if (notice.about === "buyer") await onRecord(desk, recordJob(desk, from, "buyers", notice.id));
  else if (notice.about === "consent") await onConsent(desk, from, notice);
  else if (notice.about === "parcel") await onParcel(desk, from, notice);
  else await onMessage(desk, from, notice);
}

/** In order, but for a shop's records, which each take a while and do not depend on one another. */
export async function takeNotices(desk: Desk, from: string, notices: Notice[]): Promise<void> {
  const { records = [], others = [] } = Object.groupBy(notices, ({ about }) =>
    about === "record" ? "records" : "others",
  );
  for (const notice of others) await takeNotice(desk, from, notice);
  await Promise.all(records.map((notice) => takeNotice(desk, from, notice)));
}

/** For a shopper who tells the shop itself. */
export const recordConsent = (desk: Desk, caller: Caller, written: string, optedOut: boolean) =>
  audited(
    desk,
    caller,
    { subject: "consent", type: consentType(optedOut), data: {} },
    setOptOut(hashOf(readContact(desk, written)), optedOut),
  );
