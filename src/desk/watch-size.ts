import { markReached } from "../domain/database-size.ts";
import { system } from "../domain/people/caller.ts";
import { alerts } from "../locales/messages.ts";
import { listStaff } from "../store/access/staff.ts";
import { latestEvent } from "../store/audit-trail.ts";
import { enqueue } from "../store/outbox/jobs.ts";
import { databaseSize } from "../store/size.ts";
import { type Desk, say } from "./desk.ts";
import { content } from "./messages/message-text.ts";
import { messageJob, queuedUntil } from "./outbox/new-jobs.ts";
import { alertOwner } from "./tickets/raise-ticket.ts";
import { write } from "./write.ts";

const SUBJECT = "database-size";

/** Warns the owners once at each mark, by a ticket and by email, whether or not staff are emailed about their work. */
export async function watchSize(desk: Desk): Promise<void> {
  const gigabytes = markReached(await databaseSize(desk.db));
  if (!gigabytes) return;
  const words = alerts.filling(gigabytes);
  await write(
    desk,
    async () => {
      const last = await latestEvent(desk.db, SUBJECT);
      if (Number(last?.data.gigabytes ?? 0) >= gigabytes) return undefined;
      // Before the event, so that a run which dies in between loses no warning. A repeat adds nothing to the ticket.
      await alertOwner(desk, `size:${gigabytes}`, { words });
      return { version: (last?.version ?? 0) + 1, staff: await listStaff(desk.db) };
    },
    (state) => {
      if (!state) return { result: undefined };
      const { version, staff } = state;
      const now = desk.now();
      const subject = say(desk, alerts.fillingSubject(desk.book.policy.shop_name));
      const jobs = staff
        .filter(({ role }) => role === "owner")
        .flatMap(({ email }, index) =>
          messageJob(
            desk,
            { ...content(desk, words, {}), subject, id: `size_${now}_${index}`, to: email },
            queuedUntil(now, now),
          ),
        );
      const event = {
        subject: SUBJECT,
        version,
        type: "database.filling",
        actor: system("sweep"),
        data: { gigabytes },
      };
      return { result: undefined, events: [event], statements: enqueue(jobs) };
    },
  );
}
