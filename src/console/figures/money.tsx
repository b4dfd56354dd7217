import type { InCurrency, Overview } from "../../desk/figures/overview.ts";
import type { Counters } from "../../domain/figures/tallies.ts";
import { limitOf } from "../../domain/policy/policy.ts";
import { COLUMN } from "../../locales/console/export.ts";
import { overviewWords as words } from "../../locales/console/overview.ts";
import { shortDay } from "../../locales/dates.ts";
import { Key, Layer, Meter } from "../../ui/charts.tsx";
import { Empty } from "../parts.tsx";
import { useView } from "../view.ts";
import { Bar, byReason, Card, Line, type Money, Table } from "./parts.tsx";

/** The overview's cards of money, each in one currency. */

type Props = { figures: InCurrency; money: Money };

export const keptIn = ({ kept_by_exchange = 0, kept_as_credit = 0, fees = 0 }: Counters): number =>
  kept_by_exchange + kept_as_credit + fees;

export function ByDay({ figures, money, days }: Props & { days: string[] }) {
  const { say } = useView();
  const columns = days.map((day) => {
    const { refunded = 0, refunded_unaided: unaided = 0 } = figures.days.find((it) => it.day === day)?.counters ?? {};
    return { day: say(shortDay(day)), refunded, unaided, aided: refunded - unaided };
  });
  const tallest = Math.max(...columns.map(({ refunded }) => refunded));
  if (tallest === 0)
    return (
      <Card title={words.byDay}>
        <Empty text={words.none} icon="overview" />
      </Card>
    );
  return (
    <Card title={words.byDay}>
      <div class="row soft">
        <span class="money">{money(tallest)}</span>
        <span class="end">
          <Key look="first" />
          {say(words.noPerson)}
        </span>
        <span>
          <Key look="second" />
          {say(words.withPerson)}
        </span>
      </div>
      <div class="columns" role="img" aria-label={say(words.byDay)}>
        {columns.map(({ day, refunded, unaided, aided }) => (
          <div title={`${day}: ${money(refunded)}`}>
            <Layer look="second" part={aided} whole={tallest} />
            <Layer look="first" part={unaided} whole={tallest} />
          </div>
        ))}
      </div>
      <div class="row soft">
        <span>{columns[0]?.day}</span>
        <span class="end">{columns.at(-1)?.day}</span>
      </div>
      <details>
        <summary class="soft">{say(words.asTable)}</summary>
        <Table
          headings={[words.day, words.noPerson, words.withPerson]}
          rows={columns.filter((it) => it.refunded > 0).map((it) => [it.day, money(it.unaided), money(it.aided)])}
        />
      </details>
    </Card>
  );
}

export const ByReason = ({ figures: { total }, money }: Props) => (
  <Card title={words.byReason}>
    {byReason(total, "refunded").map(({ reason, name, size }) => (
      <Bar
        label={name}
        count={total[`refunds_${reason}`]}
        figure={money(size)}
        part={size}
        whole={total.refunded ?? 0}
      />
    ))}
    {!total.refunded && <p class="soft">{useView().say(words.none)}</p>}
  </Card>
);

export function Kept({ figures: { total }, money }: Props) {
  const ways = [
    [words.exchanges, words.exchangesMeans, total.kept_by_exchange],
    [words.credit, words.creditMeans, total.kept_as_credit],
    [words.fees, words.feesMeans, total.fees],
  ] as const;
  const onTop = (["bonus", "postage"] as const).filter((name) => total[name]);
  return (
    <Card title={words.keptBy}>
      {ways.map(([label, means, part = 0]) => (
        <Bar label={label} means={means} figure={money(part)} part={part} whole={Math.max(0, keptIn(total))} />
      ))}
      {onTop.length > 0 && <h3 class="figure-group">{useView().say(words.onTop)}</h3>}
      {onTop.map((name) => (
        <Line label={COLUMN[name]} figure={money(total[name])} />
      ))}
    </Card>
  );
}

export function Limits({
  limits: { paid, promised, topShopper },
  money,
}: {
  limits: Overview["limits"];
  money: Money;
}) {
  const { say, policy } = useView();
  const [shop, shopper] = [limitOf(policy, "shop_daily_limit"), limitOf(policy, "customer_daily_limit")];
  return (
    <Card title={words.today}>
      <p class="soft">{say(words.todayMeans(policy.currency))}</p>
      <div class="figure-bar">
        <Meter first={paid} second={promised} whole={Math.max(shop, paid + promised)} />
        <Line mark={<Key look="first" />} label={words.paid} figure={money(paid)} />
        <Line mark={<Key look="second" />} label={words.promised} figure={money(promised)} />
        <Line label={words.left(money(shop))} figure={money(Math.max(0, shop - paid - promised))} />
      </div>
      <Bar
        label={words.topShopper}
        figure={`${money(topShopper)} / ${money(shopper)}`}
        part={topShopper}
        whole={shopper}
      />
    </Card>
  );
}
