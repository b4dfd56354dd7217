import { Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { comparePolicies } from "../../desk/policy/preview.ts";
import { bookWith, openDraft, type RuleDraft, saveDraft } from "../../desk/policy/rule-draft.ts";
import { notesOnRules } from "../../desk/policy/rule-notes.ts";
import { dayOf } from "../../domain/calendar.ts";
import { typedDay } from "../../domain/input/typed.ts";
import type { RuleNote } from "../../domain/policy/rule-checks.ts";
import { changesTo, missesPlacedOrders, ruleNamed } from "../../domain/policy/rule-list.ts";
import type { ShopRule } from "../../domain/policy/shop-rules.ts";
import { orRefusal, Refusal } from "../../domain/refusal.ts";
import { frameWords } from "../../locales/console/frame.ts";
import { rulesPageWords, ruleReviewWords as words } from "../../locales/console/rules.ts";
import { ruleSentence } from "../../locales/rule-sentences.ts";
import { capitalized, type Text } from "../../locales/text.ts";
import { Field } from "../../ui/fields.tsx";
import { formOf, httpStatus, type Web, type WebContext } from "../../web/app.tsx";
import { Coverage } from "../coverage.tsx";
import { refusalOf, show } from "../frame.tsx";
import { Hidden, Notice } from "../parts.tsx";
import { backTo, draft as draftOf } from "../posts.ts";
import { useView } from "../view.ts";
import { DraftNews, Notes, PastClaims, RULES_PATH } from "./parts.tsx";

/** What saving the draft would change. Saving is possible only from here. */

function Changes({ draft: { saved, rules }, notes }: { draft: RuleDraft; notes: RuleNote[][] }) {
  const { say } = useView();
  const before = saved.policy.rules;
  const { written, removed, reordered } = changesTo(before, rules);
  const Change = ({ was, is, label }: { was?: ShopRule; is?: ShopRule; label: Text }) => (
    <li>
      <div class="row">
        <strong>{(is ?? was)?.name}</strong>
        <span class="tag info">{say(label)}</span>
      </div>
      {was && (
        <p>
          <del>{say(ruleSentence(was, saved.policy.currency))}</del>
        </p>
      )}
      {is && <p>{say(ruleSentence(is, saved.policy.currency))}</p>}
      {is && <Notes notes={notes[rules.indexOf(is)]} />}
    </li>
  );
  // An edit can put a rule that it does not touch out of work.
  const stranded = rules.flatMap((rule, place) => {
    const idle = notes[place]?.filter(({ code }) => code.endsWith("no_effect")) ?? [];
    return idle.length && !written.includes(rule) ? { name: rule.name, idle } : [];
  });
  return (
    <ul class="card list">
      {written.map((rule) => {
        const was = ruleNamed(before, rule.name);
        return <Change was={was} is={rule} label={was ? rulesPageWords.changed : rulesPageWords.added} />;
      })}
      {removed.map((rule) => (
        <Change was={rule} label={rulesPageWords.removed} />
      ))}
      {reordered && (
        <li>
          <strong>{say(words.reordered)}</strong>
          <p>{rules.map(({ name }, place) => `${place + 1}. ${name}`).join(" · ")}</p>
        </li>
      )}
      {stranded.map(({ name, idle }) => (
        <li>
          <strong>{name}</strong>
          <Notes notes={idle} />
        </li>
      ))}
    </ul>
  );
}

type Backdating = { typed?: string; day?: string; error?: Text };

function readBackdating(typed: string | undefined, today: string): Backdating {
  if (!typed?.trim()) return {};
  const day = orRefusal(() => typedDay(typed));
  if (day instanceof Refusal) return { typed, error: day.textFor("person") };
  return day > today ? { typed, error: words.future } : { typed: day, day };
}

type Shown = Backdating & { problem?: Text; status?: ContentfulStatusCode };

async function showReview(c: WebContext, draft: RuleDraft, { typed, day, error, problem, status }: Shown = {}) {
  const { desk, view } = c.var;
  const { say } = view;
  const { saved, version, stamp } = draft;
  const { written, any } = changesTo(saved.policy.rules, draft.rules);
  if (!any) return c.redirect(RULES_PATH, 303);
  const book = await bookWith(desk, draft, day);
  const [notes, past] = await Promise.all([notesOnRules(desk, book.policy), comparePolicies(desk, saved, book)]);
  const missed = written.flatMap((rule) =>
    rule.when.placed_from && missesPlacedOrders(rule, book)
      ? words.alreadyPlaced(rule.name, rule.when.placed_from)
      : [],
  );
  return show(c, { section: "rules", title: say(words.title), status }, () => (
    <form method="post" action={`${RULES_PATH}/review`} {...draftOf("rules", "review")}>
      {problem && <Notice tone={status ? "bad" : ""}>{say(capitalized(problem))}</Notice>}
      <DraftNews draft={draft} />
      <Hidden values={{ version, stamp, reviewed_from: day }} />
      <div class="split">
        <Changes draft={draft} notes={notes} />
        <div>
          <PastClaims past={past} currency={saved.policy.currency} />
          <section class="card">
            <h2>{say(words.covers)}</h2>
            <Coverage book={saved} draft={book} />
            {missed.map((text) => (
              <Notice>{say(text)}</Notice>
            ))}
            <Field
              name="effective_from"
              value={typed}
              label={say(words.backdate)}
              hint={say(words.backdateHint)}
              error={error && say(capitalized(error))}
            />
          </section>
          <div class="row">
            <button type="submit">{say(words.save)}</button>
            <a class="button quiet" href={RULES_PATH}>
              {say(rulesPageWords.back)}
            </a>
          </div>
        </div>
      </div>
    </form>
  ));
}

export const review = new Hono<Web>()
  .get("/", async (c) => showReview(c, await openDraft(c.var.desk, c.var.caller)))
  .post("/", async (c) => {
    const { desk, caller } = c.var;
    const [form, draft] = await Promise.all([formOf(c), openDraft(desk, caller)]);
    const from = readBackdating(form.effective_from, dayOf(desk.now(), draft.saved.policy.time_zone));
    if (from.error) return showReview(c, draft, { ...from, problem: words.badDay, status: 422 });
    if (from.day !== form.reviewed_from) return showReview(c, draft, { ...from, problem: words.backdated });
    const seen = { version: Number(form.version), stamp: form.stamp, effective_from: from.day };
    const refusal = await refusalOf(saveDraft(desk, caller, draft, seen));
    if (!refusal) return backTo(c, RULES_PATH, frameWords.saved);
    const problem = refusal.code === "stale" ? words.stale : refusal.textFor("person");
    return showReview(c, await openDraft(desk, caller), { ...from, problem, status: httpStatus(refusal) });
  });
