import { comparable } from "../../domain/input/plain-text.ts";
import { actorOf, type Caller } from "../../domain/people/caller.ts";
import { Refusal } from "../../domain/refusal.ts";
import { MOST_SAVED_REPLIES, type SavedReply } from "../../domain/tickets/saved-reply.ts";
import { why } from "../../locales/refusals.ts";
import { readVersion } from "../../store/audit-trail.ts";
import type { Statement } from "../../store/sql.ts";
import { dropReply, listReplies, putReply } from "../../store/tickets/saved-replies.ts";
import type { Desk } from "../desk.ts";
import { newId } from "../secrets.ts";
import { write } from "../write.ts";

/** They share one subject, so that rivals can neither take the same title nor pass the limit. */
const SUBJECT = "saved-replies";

/** In order of title. */
export async function savedReplies(desk: Desk): Promise<SavedReply[]> {
  const { compare } = new Intl.Collator(desk.book.policy.locale, { numeric: true });
  return (await listReplies(desk.db)).toSorted((a, b) => compare(a.title, b.title));
}

type Change = { type: string; id: string; statement: Statement };

const changeReplies = (desk: Desk, caller: Caller, decide: (replies: SavedReply[]) => Change | undefined) =>
  write(
    desk,
    async () => ({ version: await readVersion(desk.db, SUBJECT), replies: await listReplies(desk.db) }),
    ({ version, replies }) => {
      const change = decide(replies);
      if (!change) return { result: undefined };
      const { type, id, statement } = change;
      const event = { subject: SUBJECT, version: version + 1, type, actor: actorOf(caller), data: { reply_id: id } };
      return { result: undefined, events: [event], statements: [statement] };
    },
  );

/** With no `id`, it is a new one. `version` is the one that the person saw. */
type Edit = { id?: string; version: number; title: string; text: string };

export const saveReply = (desk: Desk, caller: Caller, { id, version, title, text }: Edit) =>
  changeReplies(desk, caller, (replies) => {
    const before = replies.find((reply) => reply.id === id);
    const namesake = replies.find((reply) => comparable(reply.title) === comparable(title));
    const isSaved = namesake?.title === title && namesake.text === text && (!before || before === namesake);
    if (isSaved) return undefined;
    if (before && before.version !== version) throw new Refusal(why.replyChanged());
    if (namesake && namesake !== before) throw new Refusal(why.replyTitleTaken(namesake.title));
    if (!before && replies.length >= MOST_SAVED_REPLIES) throw new Refusal(why.tooManySavedReplies(MOST_SAVED_REPLIES));
    const after = { id: before?.id ?? newId("rpl"), version: (before?.version ?? 0) + 1, title, text };
    return { type: "reply.save", id: after.id, statement: putReply(after) };
  });

export const deleteReply = (desk: Desk, caller: Caller, id: string, version: number) =>
  changeReplies(desk, caller, (replies) => {
    const before = replies.find((reply) => reply.id === id);
    if (before && before.version !== version) throw new Refusal(why.replyChanged());
    return before && { type: "reply.delete", id, statement: dropReply(id) };
  });
