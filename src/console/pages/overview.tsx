import { Hono } from "hono";
import { type Overview, readOverview } from "../../desk/figures/overview.ts";
import { addMonths, DAY, HOUR, isDay, MINUTE } from "../../domain/calendar.ts";
import type { Counters } from "../../domain/figures/tallies.ts";
import { exportWords } from "../../locales/console/export.ts";
import { overviewWords as words } from "../../locales/console/overview.ts";
import { shortMonth } from "../../locales/dates.ts";
import type { Text } from "../../locales/text.ts";
import type { Web } from "../../web/app.tsx";
import { Returns, Speed } from "../figures/claims.tsx";
import { ByDay, ByReason, Kept, keptIn, Limits } from "../figures/money.tsx";
import { moneyIn, percent, Tabs, WhatIsMissing } from "../figures/parts.tsx";
import { show } from "../frame.tsx";
import { Icon } from "../icons.tsx";
import { useView, type View } from "../view.ts";
import { exportPath } from "./export.tsx";

type Choice = { month?: string; currency?: string };

function pathOf(choice: Choice): string {
  const query = new URLSearchParams(Object.entries(choice).filter(([, value]) => value));
  return `/console/overview${query.size ? `?${query}` : ""}`;
}

/** The month that is chosen stands between its neighbours, so that any month can be walked to. */
function Periods({ today, choice }: { today: string; choice: Choice }) {
  const { say } = useView();
  const now = today.slice(0, 7);
  const latest = choice.month && choice.month < now ? addMonths(choice.month, 1) : now;
  const tab = (name: Text, month?: string) => ({
    name: say(name),
    href: pathOf({ ...choice, month }),
    current: month === choice.month,
  });
  const months = [0, -1, -2].map((back) => addMonths(latest, back));
  const tabs = [tab(words.recent), ...months.map((month) => tab(shortMonth(month), month))];
  return <Tabs label={words.period} tabs={[...tabs, tab(words.earlier, addMonths(latest, -3))]} />;
}

function averageTime({ resolved, seconds_to_resolve = 0 }: Counters, { say, locale }: View): string {
  if (!resolved) return "—";
  const time = (1000 * seconds_to_resolve) / resolved;
  if (time < MINUTE) return say(words.atOnce);
  const [length, unit] = time >= 2 * DAY ? [DAY, "day"] : time >= HOUR ? [HOUR, "hour"] : [MINUTE, "minute"];
  const format = { style: "unit", unit, unitDisplay: "long", maximumFractionDigits: 1 } as const;
  return new Intl.NumberFormat(locale, format).format(time / length);
}

function Tiles({ currencies, claims }: Overview) {
  const view = useView();
  const inEach = (amountOf: (total: Counters) => number | undefined) =>
    currencies.map(({ currency, total }) => moneyIn(currency, currencies.length > 1)(amountOf(total)));
  const tiles: [Text, string[], Text][] = [
    [words.refunded, inEach((total) => total.refunded), words.refundedMeans(claims.refunds ?? 0)],
    [words.kept, inEach(keptIn), words.keptMeans],
    [words.unaided, [percent(claims.refunds_unaided, claims.refunds)], words.unaidedMeans],
    [words.time, [averageTime(claims, view)], words.timeMeans],
  ];
  return (
    <dl class="figure-tiles">
      {tiles.map(([label, figures, means]) => (
        <div class="card">
          <dt>{view.say(label)}</dt>
          {figures.map((figure) => (
            <dd class="figure-large">{figure}</dd>
          ))}
          <dd class="soft">{view.say(means)}</dd>
        </div>
      ))}
    </dl>
  );
}

function Figures({ found, choice }: { found: Overview; choice: Choice }) {
  const { currencies } = found;
  const [own] = currencies;
  const figures = currencies.find(({ currency }) => currency === choice.currency) ?? own;
  const money = moneyIn(figures.currency, currencies.length > 1);
  const tabs = currencies.map(({ currency }) => ({
    name: currency,
    href: pathOf({ ...choice, currency }),
    current: currency === figures.currency,
  }));
  return (
    <>
      <WhatIsMissing gaps={found.gaps} />
      <Periods today={found.today} choice={choice} />
      <Tiles {...found} />
      {tabs.length > 1 && <Tabs label={words.currency} tabs={tabs} />}
      <ByDay figures={figures} money={money} days={found.days} />
      <div class="figure-cards">
        <ByReason figures={figures} money={money} />
        <Kept figures={figures} money={money} />
      </div>
      <Returns returns={found.returns} gaps={found.gaps} />
      <div class="figure-cards">
        <Speed claims={found.claims} />
        <Limits limits={found.limits} money={moneyIn(own.currency, currencies.length > 1)} />
      </div>
    </>
  );
}

export const overview = new Hono<Web>().get("/", async (c) => {
  const { desk, view } = c.var;
  const { month, currency } = c.req.query();
  const choice = { month: isDay(`${month}-01`) ? month : undefined, currency };
  const found = await readOverview(desk, choice.month);
  const actions = (
    <a class="button quiet" href={exportPath(found)}>
      <Icon name="export" />
      {view.say(exportWords.title)}
    </a>
  );
  return show(c, { section: "overview", actions }, () => <Figures found={found} choice={choice} />);
});
