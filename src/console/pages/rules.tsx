import { Hono } from "hono";
import { discardDraft, openDraft, type RuleDraft, reviseDraft } from "../../desk/policy/rule-draft.ts";
import { notesOnRules } from "../../desk/policy/rule-notes.ts";
import { dayOf } from "../../domain/calendar.ts";
import { placed, ruleNamed, without } from "../../domain/policy/rule-list.ts";
import { templatesFor } from "../../domain/policy/rule-templates.ts";
import type { ShopRule } from "../../domain/policy/shop-rules.ts";
import type { Refusal } from "../../domain/refusal.ts";
import { ruleFormWords, rulesPageWords } from "../../locales/console/rules.ts";
import { capitalized } from "../../locales/text.ts";
import { formOf, type Web, type WebContext } from "../../web/app.tsx";
import { needs, refusalOf, show } from "../frame.tsx";
import { Notice } from "../parts.tsx";
import { type Errors, readRule, type Values, valuesOf } from "../rules/fields.ts";
import { RuleForm } from "../rules/form.tsx";
import { RuleList } from "../rules/list.tsx";
import { RULES_PATH } from "../rules/parts.tsx";
import { review } from "../rules/review.tsx";
import { trial } from "../rules/trial.tsx";

/** Each request carries one rule at most, so a long list costs no more to edit than a short one. */

function showForm(c: WebContext, draft: RuleDraft, values: Values, wrong?: { errors: Errors; refusal?: Refusal }) {
  const { say } = c.var.view;
  const title = say(values.was ? ruleFormWords.editTitle : rulesPageWords.add);
  return show(c, { section: "rules", title, status: wrong && 422 }, () => (
    <>
      {wrong?.refusal && <Notice tone="bad">{say(capitalized(wrong.refusal.textFor("person")))}</Notice>}
      <RuleForm
        values={values}
        errors={wrong?.errors ?? {}}
        others={without(draft.rules, values.was)}
        currency={draft.saved.policy.currency}
      />
    </>
  ));
}

const placeOf = (rules: ShopRule[], name: string | undefined) => rules.findIndex((rule) => rule.name === name);

const toRule = (c: WebContext, place: number) => c.redirect(RULES_PATH + (place < 0 ? "" : `#rule-${place + 1}`), 303);

/** A button beside a rule. If another tab has taken the rule out, it does nothing. */
const button = (edit: (draft: RuleDraft, form: Values) => ShopRule[] | undefined) => async (c: WebContext) => {
  const { desk, caller } = c.var;
  const [form, draft] = await Promise.all([formOf(c), openDraft(desk, caller)]);
  const rules = edit(draft, form) ?? draft.rules;
  await reviseDraft(desk, caller, draft, rules);
  return toRule(c, ruleNamed(rules, form.name) ? placeOf(rules, form.name) : placeOf(draft.rules, form.name) - 1);
};

const owner = needs("change_policy");

export const rules = new Hono<Web>()
  .get("/", async (c) => {
    const { desk, caller } = c.var;
    const draft = await openDraft(desk, caller);
    const notes = await notesOnRules(desk, { ...draft.saved.policy, rules: draft.rules });
    return show(c, { section: "rules" }, () => <RuleList draft={draft} notes={notes} />);
  })
  .get("/edit", owner, async (c) => {
    const { desk, caller } = c.var;
    const { name, template } = c.req.query();
    const draft = await openDraft(desk, caller);
    const { policy } = draft.saved;
    if (name !== undefined) {
      const rule = ruleNamed(draft.rules, name);
      if (!rule) return toRule(c, -1);
      return showForm(c, draft, { ...valuesOf(rule), was: name, place: String(placeOf(draft.rules, name)) });
    }
    const templates = Object.entries(templatesFor(policy, dayOf(desk.now(), policy.time_zone)));
    const [, rule] = templates.find(([key]) => key === template) ?? [];
    return showForm(c, draft, { ...(rule && valuesOf(rule)), template, place: String(draft.rules.length) });
  })
  .post("/edit", owner, async (c) => {
    const { desk, caller } = c.var;
    const [values, draft] = await Promise.all([formOf(c), openDraft(desk, caller)]);
    const others = without(draft.rules, values.was);
    const { rule, errors } = readRule(values, others, draft.saved.policy.currency);
    if (!rule) return showForm(c, draft, values, { errors });
    const rules = placed(others, rule, Number(values.place ?? others.length));
    const refusal = await refusalOf(reviseDraft(desk, caller, draft, rules));
    return refusal ? showForm(c, draft, values, { errors, refusal }) : toRule(c, rules.indexOf(rule));
  })
  .post(
    "/move",
    owner,
    button(({ rules }, { name, place }) => {
      const rule = ruleNamed(rules, name);
      return rule && placed(rules, rule, Number(place));
    }),
  )
  .post(
    "/remove",
    owner,
    button(({ rules }, { name }) => without(rules, name)),
  )
  .post(
    "/put-back",
    owner,
    button(({ rules, saved: { policy } }, { name }) => {
      const rule = ruleNamed(policy.rules, name);
      return rule && placed(rules, rule, policy.rules.indexOf(rule));
    }),
  )
  .post("/discard", owner, async (c) => {
    await discardDraft(c.var.desk, c.var.caller);
    return toRule(c, -1);
  })
  .use("/review", owner)
  .route("/review", review)
  .route("/try", trial);
