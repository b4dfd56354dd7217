import { Hono } from "hono";
import { type DailyTotal, readOverview } from "../../desk/overview.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import { sum } from "../../domain/money/arithmetic.ts";
import { limitOf } from "../../domain/policy/policy.ts";
import { REASON } from "../../locales/console/names.ts";
import { overviewWords as words } from "../../locales/console/overview.ts";
import type { Text } from "../../locales/text.ts";
import { Layer, Meter } from "../../ui/charts.tsx";
import type { Web } from "../../web/app.tsx";
import { show } from "../frame.tsx";
import { Empty } from "../parts.tsx";
import { useView } from "../view.ts";

const amountOf = (totals: DailyTotal[]) => sum(totals, (total) => total.amount);
const countOf = (totals: DailyTotal[]) => sum(totals, (total) => total.count);
const percent = (part: number, whole: number) =>
  `${whole ? Math.min(100, Math.round((100 * part) / whole)) : 0}%` as const;

const Bar = ({ label, figure, part, whole }: { label: Text; figure: string; part: number; whole: number }) => (
  <>
    <div class="row">
      <span>{useView().say(label)}</span>
      <span class="end">{figure}</span>
    </div>
    <Meter filled={percent(part, whole)} />
  </>
);

function ByDay({ totals, days }: { totals: DailyTotal[]; days: string[] }) {
  const { say, policy } = useView();
  const money = (minor: number) => showMoney(minor, policy.currency);
  const columns = days.map((day) => {
    const on = (automatic: number) =>
      amountOf(totals.filter((total) => total.day === day && total.automatic === automatic));
    return { day, auto: on(1), hand: on(0) };
  });
  const tallest = Math.max(...columns.map(({ auto, hand }) => auto + hand));
  return (
    <section class="card">
      <h2>{say(words.byDay)}</h2>
      <div class="row soft">
        <span>{money(tallest)}</span>
        <span class="end">
          <span class="key auto" />
          {say(words.noPerson)}
        </span>
        <span>
          <span class="key hand" />
          {say(words.withPerson)}
        </span>
      </div>
      <div class="columns" role="img" aria-label={say(words.byDay)}>
        {columns.map(({ day, auto, hand }) => (
          <div title={`${day}: ${money(auto + hand)}`}>
            <Layer look="hand" part={hand} whole={tallest} />
            <Layer look="auto" part={auto} whole={tallest} />
          </div>
        ))}
      </div>
      <div class="row soft">
        <span>{days[0]}</span>
        <span class="end">{days.at(-1)}</span>
      </div>
      <details>
        <summary class="soft">{say(words.asTable)}</summary>
        <table>
          <tr>
            {[words.day, words.noPerson, words.withPerson].map((heading) => (
              <th scope="col">{say(heading)}</th>
            ))}
          </tr>
          {columns
            .filter(({ auto, hand }) => auto + hand > 0)
            .map(({ day, auto, hand }) => (
              <tr>
                {[day, money(auto), money(hand)].map((cell) => (
                  <td>{cell}</td>
                ))}
              </tr>
            ))}
        </table>
      </details>
    </section>
  );
}

export const overview = new Hono<Web>().get("/", async (c) => {
  const {
    desk,
    view: { say, policy },
  } = c.var;
  const { days, totals, others, spent } = await readOverview(desk);
  const money = (minor: number) => showMoney(minor, policy.currency);
  const reasons = [...Map.groupBy(totals, ({ reason }) => reason)].toSorted(
    ([, a], [, b]) => amountOf(b) - amountOf(a),
  );
  const tiles: [Text, string | number][] = [
    [words.refunded, money(amountOf(totals))],
    [words.refunds, countOf(totals)],
    [
      words.automatic,
      totals.length ? percent(countOf(totals.filter(({ automatic }) => automatic)), countOf(totals)) : "—",
    ],
  ];
  const limits: [Text, number, number][] = [
    [words.shop, spent.shop, limitOf(policy, "shop_daily_limit")],
    [words.topShopper, spent.shopper, limitOf(policy, "customer_daily_limit")],
  ];
  return show(c, { section: "overview" }, () => (
    <>
      <p class="soft">
        {say(words.period)}
        {others.length > 0 &&
          ` · ${say(words.otherCurrencies(others.map(([currency, group]) => `${currency} ${showMoney(amountOf(group), currency)}`).join(", ")))}`}
      </p>
      <dl class="tiles">
        {tiles.map(([label, figure]) => (
          <div class="card">
            <dt>{say(label)}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      {totals.length ? <ByDay totals={totals} days={days} /> : <Empty text={words.none} />}
      <div class="split">
        {totals.length > 0 && (
          <section class="card">
            <h2>{say(words.byReason)}</h2>
            {reasons.map(([reason, group]) => (
              <Bar
                label={REASON[reason]}
                figure={`${money(amountOf(group))} (${countOf(group)})`}
                part={amountOf(group)}
                whole={amountOf(totals)}
              />
            ))}
          </section>
        )}
        <section class="card">
          <h2>{say(words.today)}</h2>
          {limits.map(([label, part, whole]) => (
            <Bar label={label} figure={`${money(part)} / ${money(whole)}`} part={part} whole={whole} />
          ))}
        </section>
      </div>
    </>
  ));
});
