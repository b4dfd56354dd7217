import { Hono } from "hono";
import type { Child } from "hono/jsx";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { say as inShopsLanguage } from "../../desk/desk.ts";
import { clashesOf, mergeKnowledge } from "../../desk/policy/edit-policy.ts";
import { MOST_KNOWLEDGE } from "../../desk/policy/knowledge.ts";
import { type Knowledge, listVersions, readDocument, recentVersions } from "../../desk/policy/versions.ts";
import type { StoredEvent } from "../../domain/audit-event.ts";
import { frameWords } from "../../locales/console/frame.ts";
import { KNOWLEDGE_NAMES, knowledgeWords as words } from "../../locales/console/knowledge.ts";
import { policyPageWords } from "../../locales/console/policy.ts";
import { DEFAULT_KNOWLEDGE } from "../../locales/knowledge.ts";
import { TextArea } from "../../ui/fields.tsx";
import { formOf, type Web, type WebContext } from "../../web/app.tsx";
import { refusalOf, show } from "../frame.tsx";
import { Hidden, NextPage, Notice } from "../parts.tsx";
import { backTo, draft } from "../posts.ts";
import { Versions } from "../versions.tsx";

const PATH = "/console/knowledge";
const TEXTS = ["faq", "contact", "policy"] as const;

type Name = (typeof TEXTS)[number];

const isTooLong = (text = "") => text.length > MOST_KNOWLEDGE;

/** A text as it is compared: a browser changes line ends, and the built-in text is shown where the shop has none. */
function ownText(name: Name, text = ""): string | undefined {
  const plain = text.replace(/\r\n?/g, "\n").trim();
  const isBuiltIn = name !== "policy" && Object.values(DEFAULT_KNOWLEDGE[name]).some((it) => it.trim() === plain);
  return plain && !isBuiltIn ? plain : undefined;
}

const differing = (one: Knowledge, other: Knowledge): Name[] =>
  TEXTS.filter((name) => ownText(name, one[name]) !== ownText(name, other[name]));

const only = (names: Name[], texts: Knowledge): Knowledge =>
  Object.fromEntries(names.map((name) => [name, ownText(name, texts[name])]));

const touches = ({ data: { fields } }: StoredEvent, name: Name) => Array.isArray(fields) && fields.includes(name);

type Shown = {
  texts: Knowledge;
  version: number;
  notice?: Child;
  /** What a colleague has saved meanwhile, in documents that this person changed too. */
  theirs?: Knowledge;
  status?: ContentfulStatusCode;
};

async function showKnowledge(c: WebContext, { texts, version, notice, theirs = {}, status }: Shown) {
  const {
    desk,
    view: { say },
  } = c.var;
  const { rows: history, next_cursor } = await listVersions(desk, "knowledge", c.req.query("cursor"));
  const orBuiltIn = (name: Name, text?: string) =>
    text ?? (name === "policy" ? "" : inShopsLanguage(desk, DEFAULT_KNOWLEDGE[name]));
  return show(c, { section: "knowledge", status }, () => (
    <>
      {notice}
      <div class="split">
        <form method="post" action={PATH} class="card" {...draft("knowledge")}>
          <p class="soft">{say(words.hint)}</p>
          <Hidden values={{ version }} />
          {TEXTS.map((name) => (
            <>
              <TextArea
                name={name}
                rows={name === "faq" ? 16 : 8}
                label={say(words[name])}
                value={orBuiltIn(name, texts[name])}
                error={
                  isTooLong(texts[name])
                    ? say(frameWords.tooLong(MOST_KNOWLEDGE))
                    : name in theirs
                      ? say(words.replaces)
                      : undefined
                }
              />
              {name in theirs && <pre class="doc">{orBuiltIn(name, theirs[name]) || "—"}</pre>}
            </>
          ))}
          <button type="submit">{say(words.save)}</button>
        </form>
        <Versions
          history={history}
          more={<NextPage path={PATH} cursor={next_cursor} anchor="versions" />}
          links={(saved) => [
            say(policyPageWords.version(saved.version)),
            TEXTS.filter((name) => touches(saved, name)).map((name) => (
              <a href={`${PATH}?version=${saved.version}&document=${name}`}>{say(KNOWLEDGE_NAMES[name])}</a>
            )),
          ]}
        />
      </div>
    </>
  ));
}

export const knowledge = new Hono<Web>()
  .get("/", async (c) => {
    const {
      desk,
      view: { say },
    } = c.var;
    const { version, doc } = await readDocument(desk, "knowledge");
    const asked = Number(c.req.query("version"));
    if (!(asked < version)) return showKnowledge(c, { texts: doc, version });

    // Going back touches one document, or those that the version itself changed. The others stay as they are now.
    const [old, before] = await Promise.all([
      readDocument(desk, "knowledge", asked),
      readDocument(desk, "knowledge", asked - 1),
    ]);
    const named = TEXTS.find((name) => name === c.req.query("document"));
    const names = named ? [named] : differing(before.doc, old.doc);
    const notice = names.map((name) => <Notice>{say(words.oldVersion(KNOWLEDGE_NAMES[name], old.version))}</Notice>);
    return showKnowledge(c, { texts: { ...doc, ...only(names, old.doc) }, version, notice });
  })
  .post("/", async (c) => {
    const {
      desk,
      caller,
      view: { say, who, ago },
    } = c.var;
    const form = await formOf(c);
    const base = await readDocument(desk, "knowledge", Number(form.version) || 0);
    const typed: Knowledge = { ...base.doc, ...form };
    const edited = differing(base.doc, typed);
    const edits = only(edited, typed);
    if (Object.values(edits).some(isTooLong))
      return showKnowledge(c, { texts: { ...base.doc, ...edits }, version: base.version, status: 422 });
    const refusal = await refusalOf(mergeKnowledge(desk, caller, edits, base.doc));
    if (!refusal) return backTo(c, PATH, frameWords.saved);
    if (refusal.code !== "stale") throw refusal;

    const { version, doc } = await readDocument(desk, "knowledge");
    const clashes = clashesOf(edits, base.doc, doc);
    const history = await recentVersions(desk, "knowledge");
    const newer = history.find((saved) => clashes.some((name) => touches(saved, name))) ?? history[0];
    const notice = newer && <Notice tone="bad">{say(words.newer(who(newer.actor), ago(newer.at)))}</Notice>;
    return showKnowledge(c, { texts: { ...doc, ...edits }, version, notice, theirs: only(clashes, doc), status: 409 });
  });
