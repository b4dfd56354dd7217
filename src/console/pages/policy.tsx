import { Hono } from "hono";
import type { Child } from "hono/jsx";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { changePolicy, draftPolicy, restorePolicy, rewound } from "../../desk/policy/edit-policy.ts";
import { setPaused } from "../../desk/policy/pause.ts";
import { type Comparison, comparePolicies } from "../../desk/policy/preview.ts";
import { renderPolicy } from "../../desk/policy/render-policy.ts";
import { isSettingUp, listPolicyVersions, readDocument, recentVersions } from "../../desk/policy/versions.ts";
import { warningsOn } from "../../desk/policy/warnings.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import { coveredBy } from "../../domain/policy/periods.ts";
import { amend, type Policy, type PolicyBook, type PolicyChange } from "../../domain/policy/policy.ts";
import type { Warning } from "../../domain/policy/warnings.ts";
import { orRefusal, Refusal } from "../../domain/refusal.ts";
import { frameWords } from "../../locales/console/frame.ts";
import { policyPageWords as words } from "../../locales/console/policy.ts";
import type { Text } from "../../locales/text.ts";
import { formOf, type Web, type WebContext } from "../../web/app.tsx";
import { Coverage } from "../coverage.tsx";
import { needs, PauseSwitch, refusalOf, show } from "../frame.tsx";
import { Fact, Hidden, NextPage, Notice } from "../parts.tsx";
import { Periods } from "../periods.tsx";
import { differ, PolicyChanges, VersionDetails } from "../policy-changes.tsx";
import {
  complaintOf,
  differences,
  type Errors,
  isLimit,
  PolicyFields,
  readPolicyForm,
  type Values,
  valuesFrom,
  valuesOf,
  withoutOldLimits,
} from "../policy-form.tsx";
import { backTo, cameFrom, draft as draftOf } from "../posts.ts";
import { Versions } from "../versions.tsx";
import { useView } from "../view.ts";

const PATH = "/console/policy";

type ReviewProps = { saved: PolicyBook; draft: PolicyBook; past: Comparison; isFirst: boolean };

/** Saving is possible only from here. Its button sends the fields below, so that a later edit is not left behind. */
function Review({ saved, draft, past, isFirst }: ReviewProps) {
  const { say } = useView();
  const outcome = ({ count, amount }: Comparison["saved"], { policy }: PolicyBook) =>
    say(words.outcome(count, showMoney(amount, policy.currency)));
  const changed = differ(saved.policy, draft.policy);
  // Saving the default policy as it is says that the owner accepts it.
  if (!isFirst && !changed && coveredBy(saved.history, draft.history).length === 0)
    return <Notice>{say(words.noChanges)}</Notice>;
  return (
    <section class="card" id="review">
      {changed && [<h2>{say(words.changes)}</h2>, <PolicyChanges before={saved.policy} after={draft.policy} />]}
      <h2>{say(words.whichOrders)}</h2>
      <Coverage book={saved} draft={draft} />
      <h2>{say(words.whatIf)}</h2>
      <p>{say(words.whatIfBasis(past.claims, past.more))}</p>
      <dl class="facts">
        <Fact label={words.current}>{outcome(past.saved, saved)}</Fact>
        <Fact label={words.proposed}>
          <strong>{outcome(past.draft, draft)}</strong>
        </Fact>
      </dl>
      <button type="submit" name="save" value="yes">
        {say(words.save)}
      </button>
    </section>
  );
}

/** Any more are folded away, so that those on a hundred rules do not bury the form. */
const WARNINGS_SHOWN = 5;

function Warnings({ warnings }: { warnings: Warning[] }) {
  const { say } = useView();
  const notices = warnings.map(({ text }) => <Notice>{say(text)}</Notice>);
  const rest = notices.slice(WARNINGS_SHOWN);
  return notices.length === 0 ? null : (
    <section class="card" id="warnings">
      <h2>{say(words.warnings)}</h2>
      {notices.slice(0, WARNINGS_SHOWN)}
      {rest.length > 0 && (
        <details>
          <summary>{say(words.moreWarnings(rest.length))}</summary>
          {rest}
        </details>
      )}
    </section>
  );
}

type Shown = {
  version: number;
  saved: PolicyBook;
  /** The old version that the form was opened on. */
  restore?: number;
  values: Values;
  /** The last values that could be read, if these cannot. The next post is compared with them. */
  shown?: Values;
  preview: Policy;
  top?: Child;
  errors?: Errors;
  status?: ContentfulStatusCode;
};

async function showPolicy(c: WebContext, page: Shown) {
  const { version, saved, restore, values, shown = values, preview, top, errors, status } = page;
  const {
    desk,
    view: { say, can },
  } = c.var;
  const [versions, knowledge, warnings, settingUp] = await Promise.all([
    listPolicyVersions(desk, c.req.query("cursor")),
    readDocument(desk, "knowledge"),
    warningsOn(desk, preview),
    isSettingUp(desk),
  ]);
  const justSaved = c.req.query("saved") ? versions.rows[0] : undefined;
  return show(c, { section: "policy", status }, ({ paused }) => (
    <>
      {justSaved && <Coverage book={justSaved.before} draft={justSaved.after} />}
      {!paused && <PauseSwitch paused={false} />}
      <form method="post" action={PATH} {...draftOf("policy")}>
        <Warnings warnings={warnings} />
        {top}
        <div class="split">
          <div>
            {can("change_policy") ? (
              <p class="soft">
                {say(words.startFrom)} <a href={`${PATH}?preset=china`}>{say(words.china)}</a> ·{" "}
                <a href={`${PATH}?preset=eu`}>{say(words.eu)}</a>
              </p>
            ) : (
              <Notice>{say(words.readOnly)}</Notice>
            )}
            <p class="soft">
              {say(words.rulesElsewhere)} <a href="/console/rules">{say(words.ruleCount(saved.policy.rules.length))}</a>
            </p>
            <Hidden values={{ version, restore, shown: String(new URLSearchParams(shown)) }} />
            <PolicyFields values={values} currency={shown.currency} errors={errors} />
            {can("change_policy") && (
              <p class="last-step">
                <button type="submit">{say(words.review)}</button>
              </p>
            )}
          </div>
          <div>
            <Periods book={saved} settingUp={settingUp} path={PATH} cursor={c.req.query("periods")} />
            <section class="card">
              <h2>{say(words.preview)}</h2>
              <pre class="doc" lang={preview.locale}>
                {renderPolicy(preview, knowledge.doc.policy)}
              </pre>
            </section>
            <Versions
              history={versions.rows}
              details={(row) => <VersionDetails {...row} />}
              more={<NextPage path={PATH} cursor={versions.next_cursor} anchor="versions" />}
              links={({ version }) => <a href={`${PATH}?version=${version}`}>{say(words.version(version))}</a>}
            />
          </div>
        </div>
      </form>
    </>
  ));
}

/** Limits that were typed in a currency which a colleague has since replaced are left out. */
function onTopOf(latest: Policy, base: Policy, change: PolicyChange): PolicyChange {
  if (change.currency || latest.currency === base.currency) return change;
  return Object.fromEntries(Object.entries(change).filter(([name]) => !isLimit(name)));
}

/** A preset never drops a rule, so it leaves the currency alone while one has an amount. */
function withPreset(book: PolicyBook, preset: "china" | "eu", now: number): { policy: Policy; kept?: Refusal } {
  const whole = orRefusal(() => amend(book, { preset }, now));
  if (!(whole instanceof Refusal)) return whole;
  return { policy: amend(book, { preset, currency: book.policy.currency }, now).policy, kept: whole };
}

function oldVersion(written: string | undefined, latest: number): number | undefined {
  const version = Number(written);
  return Number.isInteger(version) && version > 0 && version < latest ? version : undefined;
}

export const policy = new Hono<Web>()
  .get("/", async (c) => {
    const {
      desk,
      view: { say },
    } = c.var;
    const { preset, version: asked } = c.req.query();
    const { version, doc: saved } = await readDocument(desk, "policy");
    const open = (policy: Policy, top?: Child, restore?: number) =>
      showPolicy(c, { version, saved, restore, values: valuesOf(policy), preview: policy, top });
    if (preset === "china" || preset === "eu") {
      const { policy, kept } = withPreset(saved, preset, desk.now());
      return open(policy, kept && <Notice>{say(words.currencyKept(policy.currency, kept.textFor("person")))}</Notice>);
    }
    const restore = oldVersion(asked, version);
    if (!restore) return open(saved.policy);
    const old = await readDocument(desk, "policy", restore);
    return open(old.doc.policy, <Notice>{say(words.oldVersion(restore))}</Notice>, restore);
  })
  .post("/", needs("change_policy"), async (c) => {
    const {
      desk,
      caller,
      view: { say, who, ago },
    } = c.var;
    const form = await formOf(c);
    const seen = Number(form.version) || 0;
    const restore = oldVersion(form.restore, seen);
    const base = (await readDocument(desk, "policy", restore ?? seen)).doc.policy;
    const typed = valuesFrom(form, base);
    const shown = form.shown ? valuesFrom(Object.fromEntries(new URLSearchParams(form.shown)), base) : valuesOf(base);
    const { change, errors } = readPolicyForm(withoutOldLimits(typed, shown), base, desk.now());
    const unsaved = async (why: Text) => {
      const { doc: saved } = await readDocument(desk, "policy");
      const top = <Notice tone="bad">{say(why)}</Notice>;
      const page = { version: seen, saved, restore, values: typed, shown, preview: base };
      return showPolicy(c, { ...page, errors, top, status: 422 });
    };
    if (errors) return unsaved(words.mend);
    const editedSince = !!form.save && !!form.shown && differences(typed, shown).length > 0;
    if (form.save && !editedSince) {
      const refusal = await refusalOf(
        restore ? restorePolicy(desk, caller, change, seen, restore) : changePolicy(desk, caller, change, seen),
      );
      if (!refusal) return backTo(c, `${PATH}?saved=1`, frameWords.saved);
      if (refusal.code !== "stale") return unsaved(complaintOf(refusal));
    }

    // The review lays this person's own edits on the newest version, so that saving undoes nothing of a colleague's.
    const { version, doc: saved } = await readDocument(desk, "policy");
    const under = restore ? await rewound(desk, saved, restore) : saved;
    const drafting = draftPolicy(desk, under, onTopOf(under.policy, base, change));
    const refusal = await refusalOf(drafting);
    if (refusal) return unsaved(complaintOf(refusal));
    const draft = await drafting;
    const proposed = draft.policy;
    const values = { ...valuesOf(proposed), effective_from: change.effective_from ?? "" };
    const [newer] = version === seen ? [] : await recentVersions(desk, "policy", 1);
    const top = [
      newer && <Notice tone="bad">{say(words.newer(who(newer.actor), ago(newer.at)))}</Notice>,
      restore && <Notice>{say(words.oldVersion(restore))}</Notice>,
      editedSince && <Notice>{say(words.editedSince)}</Notice>,
      shown.currency !== proposed.currency && <Notice>{say(words.newCurrency(proposed.currency))}</Notice>,
      <Review saved={saved} draft={draft} past={await comparePolicies(desk, saved, draft)} isFirst={version === 0} />,
    ];
    const status = version === seen ? 200 : 409;
    return showPolicy(c, { version, saved, restore, values, preview: proposed, top, status });
  })
  .post("/pause", async (c) => {
    await setPaused(c.var.desk, c.var.caller, true);
    return backTo(c, PATH);
  })
  .post("/resume", needs("resume_refunds"), async (c) => {
    await setPaused(c.var.desk, c.var.caller, false);
    return backTo(c, cameFrom(c, PATH));
  });
