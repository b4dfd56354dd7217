// Keeps what is typed into each form that has a `data-draft`, and puts it back until it has been sent.

import { type Field, fieldsOf, versionOf } from "./fields.ts";
import { type Action, noticeOf } from "./notice.ts";
import * as store from "./store.ts";

type Words = Record<"back" | "changed" | "clash" | "unanswered" | "stranded" | "ended" | "use" | "discard", string>;
/** `answers` names the post that this page is the answer to, and `address` the page that sent it. */
type Frame = { person: string; words: Words; answers?: string; address?: string };

const { person, words, answers, address }: Frame = JSON.parse(document.getElementById("work")?.dataset.frame ?? "");

// The history would otherwise hold the post, and Back or Reload would offer to send it again.
if (address) history.replaceState(null, "", address);

const here = location.pathname + location.search;
const forms = new Map(
  [...document.querySelectorAll<HTMLFormElement>("form[data-draft]")].map((form) => [form.dataset.draft ?? "", form]),
);

/** Fields that the server drew with what was typed, so that what they held before is known only from the draft. */
const bases = new Map<Element | undefined, string>();

const isAnswered = ({ post }: store.Draft) => !!answers && post === answers;
const plain = (text: unknown) => String(text).replaceAll("\r", "").trim();
const announce = (notice: HTMLElement) => document.querySelector(".pane-item, .content")?.prepend(notice);

function keep(id: string, form: HTMLFormElement, key: string, field: Field) {
  if (!store.belongTo(person)) return;
  const before = store.load(id);
  const { [key]: _, ...fields } = before?.fields ?? {};
  const { label, isText } = field;
  const [value, base] = [field.read(), bases.get(field.controls[0]) ?? field.drawn];
  if (value !== base) fields[key] = { value, base, label, isText };
  // A key that is pressed while the post is on its way must not make a new draft of what was sent.
  const { post, unanswered } = (form.ariaBusy && before) || {};
  store.save(id, { fields, at: Date.now(), page: here, version: versionOf(form), post, unanswered });
}

function fill(field: Field, value: string) {
  field.write(value);
  for (let fold = field.controls[0]?.closest("details"); fold; fold = fold.parentElement?.closest("details"))
    fold.open = true;
}

/** Puts back each field that is still as she found it. Gives those, and the ones that are hers to decide. */
function putBack(draft: store.Draft, fields: Map<string, Field>) {
  const filled: string[] = [];
  const held: string[] = [];
  for (const [key, typed] of Object.entries(draft.fields)) {
    const field = fields.get(key);
    if (!field) continue;
    if (isAnswered(draft) && field.drawn !== typed.base) {
      bases.set(field.controls[0], typed.base);
      typed.value = field.drawn;
    } else if (plain(field.drawn) === plain(typed.value)) delete draft.fields[key];
    else if (field.drawn !== typed.base || draft.unanswered) held.push(key);
    else {
      fill(field, typed.value);
      filled.push(key);
    }
  }
  return { filled, held };
}

/** Text whose field is no longer on its page, and which no confirming step is about to send. */
function strandedIn(draft: store.Draft, fields: Map<string, Field>): string[] {
  if (draft.page !== here && !isAnswered(draft)) return [];
  const carried = [...document.querySelectorAll<HTMLInputElement>("main [type=hidden]")].map((it) => plain(it.value));
  return Object.entries(draft.fields)
    .filter(([key, { isText, value }]) => !fields.has(key) && isText && plain(value) && !carried.includes(plain(value)))
    .map(([key]) => key);
}

function restore(id: string, draft: store.Draft) {
  const form = forms.get(id);
  const fields = form ? fieldsOf(form) : new Map<string, Field>();
  const { filled, held } = putBack(draft, fields);
  const stranded = strandedIn(draft, fields);
  const apart = (text: string, keys: string[], ...actions: Action[]) =>
    noticeOf(
      draft.unanswered ? words.unanswered : text,
      keys.flatMap((key) => draft.fields[key] ?? []),
      [...actions, [words.discard, () => store.dropFields(id, keys)]],
    );
  if (stranded.length) announce(apart(words.stranded, stranded));
  if (!form) return;
  store.save(id, draft);
  const use = () => {
    for (const [key, field] of [...fields].filter(([key]) => held.includes(key))) {
      fill(field, draft.fields[key]?.value ?? "");
      keep(id, form, key, field);
    }
  };
  const discard = () => {
    form.reset();
    store.drop(id);
  };
  if (held.length) form.prepend(apart(words.clash, held, [words.use, use]));
  else if (filled.length)
    form.prepend(
      noticeOf(draft.version === versionOf(form) ? words.back : words.changed, [], [[words.discard, discard]]),
    );
}

store.openFor(person);
if (store.settlePosts().includes("ended")) announce(noticeOf(words.ended, [], []));
for (const [id, draft] of store.allDrafts()) restore(id, draft);

addEventListener("input", ({ target }) => {
  const control = target as HTMLInputElement;
  const { form } = control;
  if (!form?.dataset.draft) return;
  for (const [key, field] of fieldsOf(form))
    if (field.controls.includes(control)) keep(form.dataset.draft, form, key, field);
});

addEventListener("click", ({ target }) => {
  const id = (target as Element).closest("[data-drops-draft]")?.closest("form")?.dataset.draft;
  if (id) store.drop(id);
});

let hasPosted = false;

addEventListener("submit", ({ target, submitter, defaultPrevented }) => {
  const form = target as HTMLFormElement;
  if (defaultPrevented || form.method !== "post") return;
  hasPosted = true;
  if (form.getAttribute("action") === "/console/sign-out") return store.wipe();
  const posted = [...new FormData(form).values()].map(plain);
  // A confirming step sends the draft of the form that led to it.
  const isSent = ([id, draft]: [string, store.Draft]) =>
    id === form.dataset.draft ||
    (form.dataset.finishes && id.startsWith(form.dataset.finishes)) ||
    (isAnswered(draft) &&
      !forms.has(id) &&
      Object.values(draft.fields).some(({ value }) => plain(value) && posted.includes(plain(value))));
  const sent = submitter?.hasAttribute("data-keeps-draft") ? [] : store.allDrafts().filter(isSent);
  store.announcePost(sent.map(([id]) => id));
});

// Another tab has sent a draft that this one shows too, or has signed out.
addEventListener("storage", ({ key, newValue }) => {
  if (newValue !== null) return;
  for (const [id, form] of forms) if (key === store.OWNER || key === store.PREFIX + id) form.reset();
  for (const notice of document.querySelectorAll(".kept"))
    if (key === store.OWNER || key === store.PREFIX + notice.closest("form")?.dataset.draft) notice.remove();
});

// Back can bring a page out of the browser's cache as it was left, with text that has been sent since.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && (hasPosted || forms.size > 0)) location.reload();
});
