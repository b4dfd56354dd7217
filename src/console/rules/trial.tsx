import { Hono } from "hono";
import { comparePolicies } from "../../desk/policy/preview.ts";
import { bookWith, openDraft } from "../../desk/policy/rule-draft.ts";
import { openForTrial, tryRules } from "../../desk/policy/try-rules.ts";
import { dayOf } from "../../domain/calendar.ts";
import { REASONS } from "../../domain/claims/reasons.ts";
import { clean } from "../../domain/input/plain-text.ts";
import { typedDay, typedNumber } from "../../domain/input/typed.ts";
import { ledgerOf } from "../../domain/orders/ledger/ledger.ts";
import type { Line } from "../../domain/orders/ledger/lines.ts";
import { type Order, orderName } from "../../domain/orders/order.ts";
import { changesTo } from "../../domain/policy/rule-list.ts";
import { orRefusal, Refusal } from "../../domain/refusal.ts";
import { categoryLabel } from "../../locales/categories.ts";
import { caseWords } from "../../locales/console/cases.ts";
import { REASON } from "../../locales/console/names.ts";
import { RULE_CHOICES, RULE_FIELDS, rulesPageWords, trialWords as words } from "../../locales/console/rules.ts";
import { capitalized, type Text } from "../../locales/text.ts";
import { Field, Select } from "../../ui/fields.tsx";
import type { Web, WebContext } from "../../web/app.tsx";
import { show } from "../frame.tsx";
import { orderSearch } from "../order-search.tsx";
import { Hidden, Notice } from "../parts.tsx";
import { useView } from "../view.ts";
import { Outcome } from "./outcome.tsx";
import { PastClaims, RULES_PATH } from "./parts.tsx";

/** Trying the rules on an order. The whole request is in the address, so it can be loaded again after an edit. */

const PATH = `${RULES_PATH}/try`;

async function chooseOrder(c: WebContext) {
  const { say } = c.var.view;
  const search = await orderSearch(c, PATH, (order) => `${PATH}?${new URLSearchParams({ order })}`);
  return show(c, { section: "rules", title: say(words.title) }, () => (
    <>
      <p>
        {say(words.pick)} <a href={RULES_PATH}>{say(rulesPageWords.back)}</a>
      </p>
      {search}
    </>
  ));
}

type Entry<Value> = { typed: string; value?: Value; error?: Text };

function entry<Value>(typed: string, read: (typed: string) => Value): Entry<Value> {
  const value = orRefusal(() => read(typed));
  return value instanceof Refusal ? { typed, error: value.textFor("person") } : { typed, value };
}

/** A line's field is named by its place, because a thousand ids would not fit in an address. */
const unitsIn = (lines: Line[], query: Record<string, string | undefined>) =>
  lines.flatMap((line, place) => {
    const field = `n${place}`;
    const read = (typed: string) => typedNumber(typed.trim() || "0", { least: 0, most: line.open });
    return line.open > 0 ? { line, field, ...entry(query[field] ?? String(line.open), read) } : [];
  });

type Asked = { units: ReturnType<typeof unitsIn>; day: Entry<string>; reason: string; refund_to: string };

function TrialForm({ order, units, day, reason, refund_to }: Asked & { order: Order }) {
  const { say, policy } = useView();
  const complaint = (error?: Text) => error && say(capitalized(error));
  const on = (time: number) => dayOf(time, policy.time_zone);
  const delivered = order.shipments.flatMap(({ delivered_at }) => (delivered_at ? on(delivered_at) : []));
  return (
    <form action={`${PATH}#result`} class="card">
      <div class="row">
        <h2>{[say(caseWords.order(orderName(order))), order.customer.name].filter(Boolean).join(" · ")}</h2>
        <a class="end" href={PATH}>
          {say(words.another)}
        </a>
      </div>
      <p class="soft">{say(words.dates(on(order.placed_at), delivered.toSorted().at(-1)))}</p>
      <Hidden values={{ order: order.id }} />
      <div class="fields">
        {units.map(({ line, field, typed, error }) => (
          <Field
            name={field}
            value={typed}
            label={say(words.howMany(line.name, line.open))}
            hint={clean(
              [line.category && say(categoryLabel(line.category)), ...(line.tags ?? [])].filter(Boolean).join(" · "),
              120,
            )}
            error={complaint(error)}
            inputmode="numeric"
          />
        ))}
      </div>
      <div class="fields">
        <Select
          name="reason"
          value={reason}
          label={say(RULE_FIELDS.reasons[0])}
          options={REASONS.map((it) => [it, say(REASON[it])])}
        />
        <Select
          name="refund_to"
          value={refund_to}
          label={say(RULE_FIELDS.refund_to[0])}
          options={Object.entries(RULE_CHOICES.refund_to).map(([it, text]) => [it, say(text)])}
        />
        <Field
          name="day"
          value={day.typed}
          label={say(words.day)}
          hint={say(words.dayHint)}
          error={complaint(day.error)}
        />
      </div>
      <button type="submit">{say(words.go)}</button>
    </form>
  );
}

export const trial = new Hono<Web>().get("/", async (c) => {
  const { desk, caller } = c.var;
  const { say } = c.var.view;
  const query = c.req.query();
  if (!query.order) return chooseOrder(c);
  const draft = await openDraft(desk, caller);
  const books = { saved: draft.saved, draft: await bookWith(desk, draft) };
  const { policy } = draft.saved;
  const hasDraft = changesTo(policy.rules, draft.rules).any;

  const day = entry(query.day?.trim() || dayOf(desk.now(), policy.time_zone), typedDay);
  const [situation, past] = await Promise.all([
    openForTrial(desk, caller, books, clean(query.order, 100), day.value),
    hasDraft ? comparePolicies(desk, books.saved, books.draft) : undefined,
  ]);
  const { order, claims } = situation.state;
  const placed = dayOf(order.placed_at, policy.time_zone);
  if (day.value && day.value < placed) day.error = words.tooEarly(placed);
  const units = unitsIn(ledgerOf(order, claims).lines, query);
  const items = units.flatMap(({ line, value }) => (value ? { item_id: line.id, quantity: value } : []));
  const reason = REASONS.find((it) => it === query.reason) ?? "changed_mind";
  const refund_to = query.refund_to === "store_credit" ? "store_credit" : "original";
  const wrong = [day, ...units].some(({ error }) => error);
  const tried = !wrong && items.length > 0 && tryRules(desk, situation, books, { items, reason, refund_to });

  return show(c, { section: "rules", title: say(words.title), status: wrong ? 422 : 200 }, () => (
    <div class="rules">
      <TrialForm order={order} units={units} day={day} reason={reason} refund_to={refund_to} />
      {!wrong && !tried && <Notice>{say(units.length ? words.noItems : words.nothingLeft)}</Notice>}
      {tried && (
        <div id="result">
          <div class="pair">
            <Outcome of="saved" title={words.saved} quote={tried.saved} />
            {hasDraft && <Outcome of="draft" title={words.draft} quote={tried.draft} />}
          </div>
          <p class="soft">{say(words.asIf)}</p>
          {tried.floorUntil && <p class="soft">{say(words.floor(tried.floorUntil))}</p>}
          {tried.own && <Outcome of="own" title={words.own} quote={tried.own} note={words.older} />}
        </div>
      )}
      {past && <PastClaims past={past} currency={policy.currency} />}
      <div class="row">
        {hasDraft && (
          <a class="button" href={`${RULES_PATH}/review`}>
            {say(rulesPageWords.review)}
          </a>
        )}
        <a class="button quiet" href={RULES_PATH}>
          {say(rulesPageWords.back)}
        </a>
      </div>
    </div>
  ));
});
