// Drafts stay in this browser, for one person, until they are sent, she signs out, or a week has passed.

export type Typed = {
  value: string;
  /** What the field held before she changed it. */
  base: string;
  label: string;
  isText: boolean;
};

export type Draft = {
  fields: Record<string, Typed>;
  at: number;
  /** Where it was typed, and on which version of the record. */
  page: string;
  version?: string;
  /** The last post that carried it. */
  post?: string;
  /** That post has had no answer, so it may have arrived. */
  unanswered?: boolean;
};

export const PREFIX = "aftercare draft ";
export const OWNER = "aftercare drafts of";

const LIFE_MS = 7 * 24 * 60 * 60 * 1000;

/** These begin the names of cookies that `src/console/posts.ts` reads and writes. */
const POST = "aftercare_post";
const ANSWER = /aftercare_answer_(\w+)=(\w+)/g;

export const load = (id: string): Draft | undefined =>
  JSON.parse(localStorage.getItem(PREFIX + id) ?? "null") ?? undefined;

export const drop = (id: string) => localStorage.removeItem(PREFIX + id);

export function save(id: string, draft: Draft) {
  if (Object.keys(draft.fields).length === 0) drop(id);
  else localStorage.setItem(PREFIX + id, JSON.stringify(draft));
}

export function dropFields(id: string, keys: string[]) {
  const draft = load(id);
  if (!draft) return;
  for (const key of keys) delete draft.fields[key];
  save(id, draft);
}

export function allDrafts(): [id: string, draft: Draft][] {
  return Object.entries(localStorage)
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([key, stored]) => [key.slice(PREFIX.length), JSON.parse(stored)]);
}

export const belongTo = (person: string) => localStorage.getItem(OWNER) === person;

export function wipe() {
  localStorage.removeItem(OWNER);
  for (const [id] of allDrafts()) drop(id);
}

export function openFor(person: string) {
  if (!belongTo(person)) wipe();
  localStorage.setItem(OWNER, person);
  for (const [id, { at }] of allDrafts()) if (Date.now() - at > LIFE_MS) drop(id);
}

/** Names the post that is about to leave, so that the server can say what became of it. */
export function announcePost(ids: string[]) {
  const post = crypto.randomUUID().replaceAll("-", "");
  // biome-ignore lint/suspicious/noDocumentCookie: `cookieStore` would answer after the post has left
  document.cookie = `${POST}=${post}; path=/console; max-age=60; samesite=lax`;
  for (const [id, draft] of allDrafts()) if (ids.includes(id)) save(id, { ...draft, post, unanswered: true });
}

/** Drops what has been sent, and gives the server's answers. */
export function settlePosts(): string[] {
  return [...document.cookie.matchAll(ANSWER)].map(([cookie, post, answer = ""]) => {
    for (const [id, draft] of allDrafts().filter(([, draft]) => draft.post === post)) {
      if (answer === "sent") drop(id);
      else save(id, { ...draft, unanswered: false });
    }
    // biome-ignore lint/suspicious/noDocumentCookie: as above
    document.cookie = `${cookie}; path=/console; max-age=0`;
    return answer;
  });
}
