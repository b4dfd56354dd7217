import type { AuditEvent } from "../../domain/audit-event.ts";
import { actorOf, type Caller } from "../../domain/people/caller.ts";
import type { StaffMember } from "../../domain/people/staff.ts";
import { Refusal } from "../../domain/refusal.ts";
import { why } from "../../locales/refusals.ts";
import { type Credential, keysKeptBy, loadCredential, passKeys, removeKeysOf } from "../../store/access/credentials.ts";
import { listStaff, removeStaff, saveStaff } from "../../store/access/staff.ts";
import { readVersion } from "../../store/audit-trail.ts";
import { unassignClaims } from "../../store/claims/teamwork.ts";
import { unassignTickets } from "../../store/tickets/tickets.ts";
import type { Desk } from "../desk.ts";
import { write } from "../write.ts";
import { ROOT } from "./credentials.ts";

export const allStaff = (desk: Desk) => listStaff(desk.db);

/** Someone who no longer answers for this key may still know its secret. */
export const hasChangedHands = ({ maker, keeper }: Credential): boolean => maker !== keeper;

export const isOwner = (staff: StaffMember[], email: string): boolean =>
  staff.some((member) => member.email === email && member.role === "owner");

/**
 * What a change to staff or keys is decided on. The caller's right is checked afresh at each attempt, because a request
 * that was let in before an owner's removal can arrive here after it.
 */
export async function loadAuthority(desk: Desk, caller: Caller) {
  const version = await readVersion(desk.db, "staff");
  const [staff, own] = await Promise.all([listStaff(desk.db), loadCredential(desk.db, caller.id)]);
  const owner = own?.person ?? own?.keeper;
  return {
    staff,
    /** The owner behind the caller. `ADMIN_KEY` and the keys made with it have none. */
    owner,
    assertAllowed() {
      if (own && hasChangedHands(own)) throw new Refusal(why.changedHands());
      if (caller.id !== ROOT.id && (!own || (owner && !isOwner(staff, owner)))) throw new Refusal(why.unauthorized());
    },
    /** Takes the staff's next version, so that the commit fails if an owner or her keys have changed since. */
    event: (type: string, data: AuditEvent["data"]): AuditEvent => ({
      subject: "staff",
      version: version + 1,
      type,
      actor: actorOf(caller),
      data,
    }),
  };
}

/** What a person had in front of them: the member's role, and the keys that would end, of which they take some over. */
export type Seen = { role?: StaffMember["role"]; keys: string[]; takeOver: string[] };

/** Adds a member of staff, changes their role or, with no role, removes them. Gives the keys that ended with an owner. */
export const changeStaff = (desk: Desk, caller: Caller, email: string, role?: StaffMember["role"], seen?: Seen) =>
  write(
    desk,
    async () => ({ ...(await loadAuthority(desk, caller)), keys: await keysKeptBy(desk.db, email) }),
    ({ staff, owner, assertAllowed, event, keys }) => {
      assertAllowed();
      const before = staff.find((member) => member.email === email)?.role;
      if (!before && !role) throw new Refusal(why.notFound(`staff member ${email}`));
      if (before === role) return { result: [] };
      if (seen && seen.role !== before) throw new Refusal(why.stale());
      if (before === "owner" && staff.filter((member) => member.role === "owner").length === 1)
        throw new Refusal(why.lastOwner());
      if (seen && keys.some(({ id }) => !seen.keys.includes(id))) throw new Refusal(why.unseenKeys());

      const taken = keys.filter(({ id }) => owner && owner !== email && seen?.takeOver.includes(id));
      const ended = keys.filter((key) => !taken.includes(key));
      const [taken_over, ended_keys] = [taken.map(({ id }) => id), ended.map(({ id }) => id)];
      return {
        result: ended,
        events: [
          event(role ? "staff.save" : "staff.remove", {
            email,
            role,
            ...(keys.length > 0 && { ended_keys, taken_over }),
          }),
        ],
        statements: [
          ...(owner ? [passKeys(taken_over, owner)] : []),
          removeKeysOf(email),
          ...(role ? [] : [unassignClaims(email), unassignTickets(email)]),
          role ? saveStaff({ email, role }, desk.now()) : removeStaff(email),
        ],
      };
    },
  );
