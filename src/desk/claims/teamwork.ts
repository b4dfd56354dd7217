import type { AuditEvent } from "../../domain/audit-event.ts";
import { actorOf, type Caller } from "../../domain/people/caller.ts";
import { Refusal } from "../../domain/refusal.ts";
import { why } from "../../locales/refusals.ts";
import { findStaff } from "../../store/access/staff.ts";
import {
  loadNotes,
  loadTeamwork,
  saveAssignee,
  saveNote,
  type Teamwork,
  teamworkSubject,
} from "../../store/claims/teamwork.ts";
import type { Desk } from "../desk.ts";
import { write } from "../write.ts";

/** Assigning claims and writing notes on them. Neither is a step of the claim, so neither can move money. */

export const MOST_NOTE = 2000;
const MOST_NOTES = 100;

const eventOn = ({ claim_id, order_id, version }: Teamwork, caller: Caller, type: string, data = {}): AuditEvent => ({
  subject: teamworkSubject(claim_id),
  version: version + 1,
  type,
  order_id,
  actor: actorOf(caller),
  data: { claim_id, ...data },
});

/** An empty `assignee` is nobody. With `was`, it takes no claim from a colleague whom the person did not see on it. */
export const assignClaims = (desk: Desk, caller: Caller, claimIds: string[], assignee: string, was?: string) =>
  write(
    desk,
    () => Promise.all([loadTeamwork(desk.db, claimIds), findStaff(desk.db, assignee)]),
    ([claims, member]) => {
      if (assignee && !member) throw new Refusal(why.notOnStaff(assignee));
      const moved = claims.filter((claim) => claim.assignee !== assignee);
      const taken = was === undefined ? undefined : moved.find((claim) => claim.assignee && claim.assignee !== was);
      if (taken) throw new Refusal(why.takenMeanwhile(taken.assignee));
      return {
        result: undefined,
        events: moved.map((claim) => eventOn(claim, caller, "inbox.assign", { assignee: assignee || undefined })),
        statements: [
          saveAssignee(
            moved.map(({ claim_id }) => claim_id),
            assignee,
          ),
        ],
      };
    },
  );

/** The same words twice running from one person are a double click. The audit trail never has the words. */
export const noteOnClaim = (desk: Desk, caller: Caller, claimId: string, text: string) =>
  write(
    desk,
    // In turn, so that the notes are never older than the version.
    async () => ({ claim: (await loadTeamwork(desk.db, [claimId]))[0], notes: await loadNotes(desk.db, claimId) }),
    ({ claim, notes }) => {
      if (!claim) throw new Refusal(why.claimNotFound(claimId));
      const { name, person: author = name } = actorOf(caller);
      const latest = notes.at(-1);
      if (latest?.author === author && latest.text === text) return { result: undefined };
      if (notes.length >= MOST_NOTES) throw new Refusal(why.tooManyNotes(MOST_NOTES));
      return {
        result: undefined,
        events: [eventOn(claim, caller, "inbox.note")],
        statements: [saveNote(claim, { author, text, at: desk.now() })],
      };
    },
  );
