import { isSubject, termsAndSubjects } from "../../domain/input/subjects.ts";
import { DEFAULT_KNOWLEDGE } from "../../locales/knowledge.ts";
import { policyWords } from "../../locales/policy.ts";
import { readPublished } from "../../store/policy/documents.ts";
import { type Desk, say } from "../desk.ts";
import { isPaused } from "./pause.ts";
import { policyParts, renderPolicy } from "./render-policy.ts";

export const MOST_KNOWLEDGE = 50_000;

export const TOPICS = ["faq", "policy", "contact"] as const;
export type Topic = (typeof TOPICS)[number];

async function loadKnowledge(desk: Desk) {
  const [
    {
      doc: { faq, contact, policy },
    },
    paused,
  ] = await Promise.all([readPublished(desk.kv, "knowledge"), isPaused(desk)]);
  return {
    faq: faq ?? say(desk, DEFAULT_KNOWLEDGE.faq),
    contact: contact ?? say(desk, DEFAULT_KNOWLEDGE.contact),
    prose: policy,
    paused,
  };
}

export async function readKnowledge(desk: Desk): Promise<Record<Topic, string>> {
  const { faq, contact, prose, paused } = await loadKnowledge(desk);
  return { faq, policy: renderPolicy(desk.book.policy, prose, paused), contact };
}

type Passage = { source: string; title: string; text: string };

const PASSAGE_LENGTH = 1200;
const PASSAGES = 4;

/** A passage is what stands under one heading, cut at a line's end where that is long. */
function passagesOf(topic: Topic, markdown: string): Passage[] {
  const pieces = new RegExp(`[^]{1,${PASSAGE_LENGTH}}(?=\\n|$)|[^]{${PASSAGE_LENGTH}}`, "gu");
  return markdown.split(/^(?=#{1,6} )/m).flatMap((section) => {
    const [heading = "", title = ""] = /^#+ (.*)/.exec(section) ?? [];
    const texts = section.slice(heading.length).trim().match(pieces) ?? [];
    return texts.map((text) => ({ source: `kb://${topic}`, title: title.trim(), text: text.trim() }));
  });
}

/** A rule's `notes` are shown with it but not searched, since they speak of faults, fees and much else. */
async function allPassages(desk: Desk): Promise<(Passage & { notes?: string[] })[]> {
  const { faq, contact, prose, paused } = await loadKnowledge(desk);
  const { general, special, own = "" } = policyParts(desk.book.policy, prose, paused);
  return [
    ...passagesOf("faq", faq),
    ...passagesOf("policy", general),
    ...special.map(({ number, name, sentence, notes }) => ({
      source: "kb://policy",
      title: say(desk, policyWords.specialTerm(number, name)),
      text: sentence,
      notes,
    })),
    ...passagesOf("policy", own),
    ...passagesOf("contact", contact),
  ];
}

export async function searchKnowledge(desk: Desk, query: string): Promise<Passage[]> {
  const [passages, { default: MiniSearch }] = await Promise.all([allPassages(desk), import("minisearch")]);
  const index = new MiniSearch({ fields: ["title", "text", "source"], tokenize: termsAndSubjects });
  index.addAll(passages.map((passage, id) => ({ ...passage, id })));
  // A lone Chinese character is the start of a pair.
  const found = index.search(query, {
    boost: { title: 2 },
    boostTerm: (term) => (isSubject(term) ? 3 : 1),
    prefix: (term) => /^\p{Script=Han}$/u.test(term) || term.length > 3,
  });
  return found
    .slice(0, PASSAGES)
    .flatMap(({ id }) => passages[id] ?? [])
    .map(({ notes = [], text, ...passage }) => ({ ...passage, text: [text, ...notes].join("\n") }));
}
