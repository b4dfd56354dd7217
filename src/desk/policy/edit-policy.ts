import { actorOf, type Caller } from "../../domain/people/caller.ts";
import { coveredBy, type Span, withoutBackdating } from "../../domain/policy/periods.ts";
import { amend, carriedLimits, type PolicyBook, type PolicyChange } from "../../domain/policy/policy.ts";
import { withinBounds } from "../../domain/policy/stored-policy.ts";
import { Refusal } from "../../domain/refusal.ts";
import { why } from "../../locales/refusals.ts";
import {
  addDocument,
  type DocumentName,
  type Knowledge,
  publish,
  readLatest,
  readPublished,
  textOf,
  type Versioned,
} from "../../store/policy/documents.ts";
import { backdatingsSince, hasClaims } from "../../store/policy/facts.ts";
import type { Desk } from "../desk.ts";
import { logFault } from "../faults.ts";
import { write } from "../write.ts";

/** Brings KV up to date with D1. The sweep calls it too, since KV can refuse a write or take two out of order. */
export async function republish(desk: Desk, name: DocumentName): Promise<void> {
  const [latest, published] = await Promise.all([readLatest(desk.db, name), readPublished(desk.kv, name)]);
  if (textOf(name, latest) !== textOf(name, published)) await publish(desk.kv, name, latest);
}

type Doc<N extends DocumentName> = Versioned<N>["doc"];

type Edit<N extends DocumentName> = {
  fields: object;
  /** It saves only over this version. */
  seen?: number;
  /** More for the audit trail. */
  data?: object;
  apply(doc: Doc<N>): Doc<N>;
};

async function edit<N extends DocumentName>(desk: Desk, caller: Caller, name: N, change: Edit<N>) {
  const saved = await write<Versioned<N>, Versioned<N> & { replaced: Doc<N> }>(
    desk,
    () => readLatest(desk.db, name),
    (latest) => {
      if (change.seen !== undefined && change.seen !== latest.version) throw new Refusal(why.stale());
      const replaced: Doc<N> = latest.doc;
      const doc = change.apply(replaced);
      // A first save counts even if it changes nothing: it is how an owner accepts the defaults.
      const acceptsDefaults = name === "policy" && latest.version === 0;
      if (!acceptsDefaults && textOf(name, { ...latest, doc }) === textOf(name, latest))
        return { result: { ...latest, replaced } };
      const next = { version: latest.version + 1, doc };
      const data = { fields: Object.keys(change.fields), ...change.data };
      const event = { subject: name, version: next.version, type: `${name}.update`, actor: actorOf(caller), data };
      return { result: { ...next, replaced }, events: [event], statements: addDocument(name, next) };
    },
  );
  // It is saved whatever KV says: KV takes one write a second, and the next sweep publishes what it refused.
  await publish(desk.kv, name, saved).catch((error) => logFault(error, `publish ${name}`));
  return saved;
}

/** The book that saving this change would give. */
export const draftPolicy = async (desk: Desk, book: PolicyBook, change: PolicyChange): Promise<PolicyBook> =>
  withinBounds(amend(book, change, desk.now(), await hasClaims(desk.db)));

/** Each takes a whole book to undo. Past this many, the orders in between keep the terms that they have now. */
const MOST_UNDONE = 25;

/**
 * An old version's policy, with today's history less all backdating since. Orders that were placed since then keep what
 * they were promised at the time.
 */
export async function rewound(desk: Desk, latest: PolicyBook, version: number): Promise<PolicyBook> {
  const backdatings = await backdatingsSince(desk.db, version, MOST_UNDONE);
  let { history } = latest;
  for (const saved of backdatings.toReversed()) {
    const { doc: earlier } = await readLatest(desk.db, "policy", saved.version - 1);
    history = withoutBackdating(history, earlier.history, saved.at);
  }
  return { policy: (await readLatest(desk.db, "policy", version)).doc.policy, history };
}

export type SavedPolicy = Versioned<"policy"> & { covers: Span[] };

async function savePolicy(
  desk: Desk,
  caller: Caller,
  change: Omit<Edit<"policy">, "apply">,
  base: (latest: PolicyBook) => PolicyBook,
): Promise<SavedPolicy> {
  const claimed = await hasClaims(desk.db);
  const { version, doc, replaced } = await edit(desk, caller, "policy", {
    ...change,
    apply: (latest) => withinBounds(amend(base(latest), change.fields, desk.now(), claimed)),
  });
  return { version, doc, covers: coveredBy(replaced.history, doc.history) };
}

export const changePolicy = (desk: Desk, caller: Caller, fields: PolicyChange, seen?: number) =>
  savePolicy(desk, caller, { fields, seen }, (book) => {
    const carried = carriedLimits(book.policy, fields);
    if (carried.length > 0) throw new Refusal(why.carriedLimits(carried, book.policy.currency));
    return book;
  });

/** Goes back to the version `restored`, with these changes to it. */
export async function restorePolicy(desk: Desk, caller: Caller, fields: PolicyChange, seen: number, restored: number) {
  const base = await rewound(desk, (await readLatest(desk.db, "policy", seen)).doc, restored);
  return savePolicy(desk, caller, { fields, seen, data: { restored } }, () => base);
}

export const changeKnowledge = (desk: Desk, caller: Caller, fields: Knowledge, seen?: number) =>
  edit(desk, caller, "knowledge", { fields, seen, apply: (knowledge) => ({ ...knowledge, ...fields }) });

/** The documents that someone else has given another text since `base`, on which these edits were made. */
export const clashesOf = (edits: Knowledge, base: Knowledge, latest: Knowledge) =>
  (Object.keys(edits) as (keyof Knowledge)[]).filter(
    (name) => latest[name] !== base[name] && latest[name] !== edits[name],
  );

/** Saves beside a colleague's change to another document, and never over a change to the same one. */
export const mergeKnowledge = (desk: Desk, caller: Caller, edits: Knowledge, base: Knowledge) =>
  edit(desk, caller, "knowledge", {
    fields: edits,
    apply(latest) {
      if (clashesOf(edits, base, latest).length > 0) throw new Refusal(why.stale());
      return { ...latest, ...edits };
    },
  });
