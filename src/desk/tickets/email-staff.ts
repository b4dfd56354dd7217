import { MINUTE } from "../../domain/calendar.ts";
import { system } from "../../domain/people/caller.ts";
import { alerts } from "../../locales/messages.ts";
import { listStaff } from "../../store/access/staff.ts";
import { latestEvent } from "../../store/audit-trail.ts";
import { latestCallForStaff, loadBacklog } from "../../store/claims/inbox.ts";
import { enqueue } from "../../store/outbox/jobs.ts";
import { type Desk, say } from "../desk.ts";
import { content } from "../messages/message-text.ts";
import { messageJob, queuedUntil } from "../outbox/new-jobs.ts";
import { write } from "../write.ts";

const SUBJECT = "staff-alerts";

/** A busy hour is a few emails, and not one for each claim. */
const GAP = 5 * MINUTE;

/** Emails staff when something has arrived or gone stale since they were last told, and still waits. */
export async function alertStaffByEmail(desk: Desk): Promise<void> {
  const { policy } = desk.book;
  await write(
    desk,
    async () => {
      const [last, upto] = await Promise.all([latestEvent(desk.db, SUBJECT), latestCallForStaff(desk.db)]);
      const due = policy.email_staff && upto > Number(last?.data.upto ?? 0) && desk.now() - (last?.at ?? 0) >= GAP;
      return (
        due && {
          version: (last?.version ?? 0) + 1,
          upto,
          backlog: await loadBacklog(desk.db),
          staff: await listStaff(desk.db),
        }
      );
    },
    (state) => {
      if (!state) return { result: undefined };
      const { version, upto, backlog, staff } = state;
      const claims = backlog.decision + backlog.shipment;
      const words = {
        ...content(desk, alerts.waiting(claims, backlog.tickets, `${desk.origin ?? ""}/console`), {}),
        subject: say(desk, alerts.waitingSubject(policy.shop_name)),
      };
      const readers = claims + backlog.tickets > 0 ? staff : [];
      const jobs = readers.flatMap(({ email }, index) =>
        messageJob(
          desk,
          { ...words, id: `alert_${desk.now()}_${index}`, to: email },
          queuedUntil(desk.now(), desk.now()),
        ),
      );
      const event = { subject: SUBJECT, version, type: "staff.alert", actor: system("sweep"), data: { upto } };
      return { result: undefined, events: [event], statements: enqueue(jobs) };
    },
  );
}
