import type { Overview } from "../../desk/figures/overview.ts";
import { BANDS, type Band, type Counters } from "../../domain/figures/tallies.ts";
import { BAND, overviewWords as words } from "../../locales/console/overview.ts";
import { writtenMonth } from "../../locales/dates.ts";
import { useView } from "../view.ts";
import { Bar, byReason, Card, percent, Table } from "./parts.tsx";

/** The overview's cards that count claims and units, in whatever currency. */

const REASONS_A_PRODUCT = 3;

export function Speed({ claims }: { claims: Counters }) {
  const { resolved = 0 } = claims;
  const bar = (band: Band) => {
    const count = claims[`resolved_in_${band}`] ?? 0;
    return <Bar label={BAND[band]} count={count} figure={percent(count, resolved)} part={count} whole={resolved} />;
  };
  return (
    <Card title={words.speed}>
      {resolved ? (Object.keys(BANDS) as Band[]).map(bar) : <p class="soft">{useView().say(words.noneResolved)}</p>}
    </Card>
  );
}

function Product({ name, counters }: { name: string; counters: Counters }) {
  const { say } = useView();
  const reasons = byReason(counters, "returned").slice(0, REASONS_A_PRODUCT);
  return (
    <>
      {name}
      <p class="row soft">
        {reasons.map(({ name, size }) => (
          <span>{`${say(name)} × ${size}`}</span>
        ))}
      </p>
    </>
  );
}

function Rates({ returns: { sold, counters, products } }: Pick<Overview, "returns">) {
  const { say } = useView();
  const { returned = 0 } = counters;
  if (returned === 0) return <p>{say(words.noReturns)}</p>;
  return (
    <div class="figure-cards">
      <div>
        <p class="row">
          <span class="figure-large">{percent(returned, sold)}</span>
          <span class="soft">{say(words.returnedOf(returned, sold))}</span>
        </p>
        <h3 class="figure-group">{say(words.returnReasons)}</h3>
        {byReason(counters, "returned").map(({ name, size }) => (
          <Bar label={name} count={size} figure={percent(size, sold)} part={size} whole={returned} />
        ))}
      </div>
      <Table
        headings={[words.mostReturned, words.sold, words.returned, words.rate]}
        rows={products.map(({ name, sold, counters }) => [
          <Product name={name} counters={counters} />,
          sold,
          counters.returned,
          percent(counters.returned, sold),
        ])}
      />
    </div>
  );
}

export function Returns({ returns, gaps }: Pick<Overview, "returns" | "gaps">) {
  const { say } = useView();
  const months = words.between(writtenMonth(returns.from), writtenMonth(returns.to));
  return (
    <Card title={words.returns}>
      <p class="soft">{say(words.returnsMeans(months))}</p>
      {gaps.sales ? <p>{say(words.countingSales)}</p> : <Rates returns={returns} />}
    </Card>
  );
}
