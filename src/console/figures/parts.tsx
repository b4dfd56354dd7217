import type { Child } from "hono/jsx";
import type { Gaps } from "../../desk/figures/catch-up.ts";
import { REASONS } from "../../domain/claims/reasons.ts";
import type { Counters } from "../../domain/figures/tallies.ts";
import { showMoney, showWithCode } from "../../domain/money/amounts.ts";
import { REASON } from "../../locales/console/names.ts";
import { overviewWords as words } from "../../locales/console/overview.ts";
import type { Text } from "../../locales/text.ts";
import { Meter } from "../../ui/charts.tsx";
import { Notice } from "../parts.tsx";
import { useView } from "../view.ts";

export type Money = (minor: number | undefined) => string;

/** Currencies share symbols, so where a page has several, each goes by its code. */
export const moneyIn =
  (currency: string, byCode: boolean): Money =>
  (minor = 0) =>
    (byCode ? showWithCode : showMoney)(minor, currency);

/** A small rate keeps its first two figures, so that it never reads as none. */
export const percent = (part = 0, whole = 0): string =>
  whole > 0
    ? new Intl.NumberFormat("en", {
        style: "percent",
        ...{ maximumFractionDigits: 0, maximumSignificantDigits: 2, roundingPriority: "morePrecision" },
      }).format(Math.min(1, part / whole))
    : "—";

/** The reasons that have any of this, the largest first. */
export const byReason = (counters: Counters, what: "refunded" | "returned") =>
  REASONS.map((reason) => ({ reason, name: REASON[reason], size: counters[`${what}_${reason}`] ?? 0 }))
    .filter(({ size }) => size > 0)
    .toSorted((a, b) => b.size - a.size);

export const Card = ({ title, children }: { title: Text; children: Child }) => (
  <section class="card">
    <h2>{useView().say(title)}</h2>
    {children}
  </section>
);

type LineProps = { label: Text; figure: string; count?: number; mark?: Child };

export const Line = ({ label, figure, count, mark }: LineProps) => (
  <p class="figure-line">
    <span>
      {mark}
      {useView().say(label)}
      {!!count && <span class="soft"> × {count}</span>}
    </span>
    <span class="money">{figure}</span>
  </p>
);

export const Bar = ({ part, whole, means, ...line }: LineProps & { part: number; whole: number; means?: Text }) => (
  <div class="figure-bar">
    <Line {...line} />
    <Meter first={part} whole={whole} />
    {means && <p class="soft">{useView().say(means)}</p>}
  </div>
);

export function Tabs({ label, tabs }: { label: Text; tabs: { href: string; name: string; current?: boolean }[] }) {
  return (
    <nav class="tabs" aria-label={useView().say(label)}>
      {tabs.map(({ href, name, current }) => (
        <a href={href} aria-current={current ? "true" : undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}

export function Table({ headings, rows }: { headings: Text[]; rows: Child[][] }) {
  const { say } = useView();
  return (
    <table class="figure-table">
      <thead>
        <tr>
          {headings.map((heading) => (
            <th scope="col">{say(heading)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, ...figures]) => (
          <tr>
            <th scope="row">{name}</th>
            {figures.map((figure) => (
              <td class="money">{figure}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function WhatIsMissing({ gaps: { claims, unreadable } }: { gaps: Gaps }) {
  const { say } = useView();
  return (
    <>
      {claims && <Notice>{say(words.counting)}</Notice>}
      {unreadable.length > 0 && <Notice tone="bad">{say(words.unreadable(unreadable))}</Notice>}
    </>
  );
}
