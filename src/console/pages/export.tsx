import { Hono } from "hono";
import {
  type FilePreview,
  MOST_ROWS,
  previewRefundFile,
  type Range,
  refundFile,
} from "../../desk/figures/refund-file.ts";
import { addDays, addMonths, dayOf, isDay } from "../../domain/calendar.ts";
import { sum } from "../../domain/money/arithmetic.ts";
import { COLUMN, exportWords as words } from "../../locales/console/export.ts";
import { overviewWords } from "../../locales/console/overview.ts";
import { writtenDay } from "../../locales/dates.ts";
import type { Text } from "../../locales/text.ts";
import { Field } from "../../ui/fields.tsx";
import type { Web, WebContext } from "../../web/app.tsx";
import { Card, Line, moneyIn, Tabs, WhatIsMissing } from "../figures/parts.tsx";
import { show } from "../frame.tsx";
import { Icon } from "../icons.tsx";
import { Empty, Notice } from "../parts.tsx";
import { useView } from "../view.ts";

export const exportPath = ({ from, to }: Range): string => `/console/export?${new URLSearchParams({ from, to })}`;

const TOTALS = ["refunded", "tax", "fees", "bonus", "postage"] as const;

function commonRanges(today: string) {
  const month = today.slice(0, 7);
  const sinceJanuary = Number(today.slice(5, 7)) - 1;
  const months = (back: number, length: number): Range => ({
    from: `${addMonths(month, -back)}-01`,
    to: addDays(`${addMonths(month, length - back)}-01`, -1),
  });
  return {
    thisMonth: months(0, 1),
    lastMonth: months(1, 1),
    lastQuarter: months((sinceJanuary % 3) + 3, 3),
    thisYear: months(sinceJanuary, 12),
    lastYear: months(sinceJanuary + 12, 12),
  };
}

type Errors = Partial<Record<keyof Range, Text>>;

function errorsIn({ from, to }: Range): Errors | undefined {
  const errors = { from: isDay(from) ? undefined : words.notADay, to: isDay(to) ? undefined : words.notADay };
  if (errors.from || errors.to) return errors;
  return to < from ? { to: words.backwards } : undefined;
}

function Days({ range, errors }: { range: Range; errors?: Errors }) {
  const { say, policy, now } = useView();
  const tabs = Object.entries(commonRanges(dayOf(now, policy.time_zone))).map(([name, it]) => ({
    name: say(words[name as keyof ReturnType<typeof commonRanges>]),
    href: exportPath(it),
    current: it.from === range.from && it.to === range.to,
  }));
  return (
    <form class="card" action="/console/export">
      <p class="soft">{say(words.intro(policy.time_zone))}</p>
      <Tabs label={words.ranges} tabs={tabs} />
      <div class="fields">
        {(["from", "to"] as const).map((name) => (
          <Field
            type="date"
            name={name}
            label={say(words[name])}
            value={range[name]}
            error={errors?.[name] && say(errors[name])}
            required
          />
        ))}
      </div>
      <div class="row">
        <button type="submit" class="quiet">
          {say(words.show)}
        </button>
        <button type="submit" name="file" value="csv">
          <Icon name="export" />
          {say(words.download)}
        </button>
        <span class="soft">{say(words.opens)}</span>
      </div>
    </form>
  );
}

function Totals({ range, preview: { currencies, rows } }: { range: Range; preview: FilePreview }) {
  const { say, policy } = useView();
  const withoutTax = sum(currencies, ({ total }) => total.rows_without_tax ?? 0);
  const isOwn = currencies.length === 1 && currencies[0]?.currency === policy.currency;
  return (
    <Card title={overviewWords.between(writtenDay(range.from), writtenDay(range.to))}>
      {rows === 0 && <Empty text={words.none} icon="export" />}
      <div class="figure-cards">
        {currencies.map(({ currency, total }) => (
          <div class="figure-bar">
            <h3 class="figure-group">{`${currency} · ${say(words.rows(total.rows ?? 0))}`}</h3>
            {TOTALS.map((name) => {
              const isUnknown = name === "tax" && !total.tax && total.rows_without_tax;
              return <Line label={COLUMN[name]} figure={isUnknown ? "—" : moneyIn(currency, !isOwn)(total[name])} />;
            })}
          </div>
        ))}
      </div>
      {withoutTax > 0 && <p class="soft">{say(words.withoutTax(withoutTax))}</p>}
    </Card>
  );
}

/** If a page of it fails, the stream fails, so that no browser keeps a file that is short. */
function download(c: WebContext, range: Range) {
  const pages = refundFile(c.var.desk, range, c.var.view.locale);
  const file = new ReadableStream({
    async pull(stream) {
      const { done, value } = await pages.next();
      if (done) stream.close();
      else stream.enqueue(Buffer.from(value));
    },
  });
  return c.body(file, 200, {
    "content-type": "text/csv; charset=utf-8",
    "content-disposition": `attachment; filename="refunds-${range.from}-to-${range.to}.csv"`,
  });
}

export const exportPage = new Hono<Web>().get("/", async (c) => {
  const { desk, view } = c.var;
  const { thisMonth } = commonRanges(dayOf(view.now, view.policy.time_zone));
  const { from = thisMonth.from, to = thisMonth.to, file } = c.req.query();
  const range = { from, to };
  const errors = errorsIn(range);
  const preview = errors ? undefined : await previewRefundFile(desk, range);
  if (file && preview?.isReady) return download(c, range);
  const status = errors ? 422 : file ? 409 : 200;
  return show(c, { section: "export", title: view.say(words.title), status }, () => (
    <>
      {preview && <WhatIsMissing gaps={preview.gaps} />}
      {preview && preview.rows > MOST_ROWS && <Notice tone="bad">{view.say(words.tooMany(MOST_ROWS))}</Notice>}
      <Days range={range} errors={errors} />
      {preview && <Totals range={range} preview={preview} />}
    </>
  ));
});
