import type { ShopView } from "../../desk/providers/status.ts";
import { remedyFor, connectionWords as words } from "../../locales/console/connections.ts";
import { shopProblem } from "../../locales/shop-problems.ts";
import { Fact } from "../parts.tsx";
import { useView } from "../view.ts";

const Trouble = ({ problem }: { problem: string }) => (
  <span class="error">{`${useView().say(remedyFor(problem))} (${problem})`}</span>
);

function Lane({ backfill, read, problem, skipped, unlisted }: ShopView["orders"]) {
  const { say } = useView();
  return (
    <>
      {problem ? <Trouble problem={problem} /> : say(backfill === "done" ? words.inStep : words.backfilling(read))}
      {skipped.length > 0 && (
        <details>
          <summary>{say(words.skipped(skipped.length + unlisted))}</summary>
          <ul>
            {skipped.map(({ name, problem }) => (
              <li>{`${name} · ${say(shopProblem(problem))}`}</li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

/** How far a connected shop has been read. */
export function ShopSync({ orders, products, webhooks }: ShopView) {
  const { say } = useView();
  const how = webhooks === "subscribed" ? words.subscribed : webhooks === "none" && words.polled;
  return (
    <section class="card">
      <h2>{say(words.reading)}</h2>
      <dl class="facts">
        <Fact label={words.orders}>
          <Lane {...orders} />
        </Fact>
        <Fact label={words.products}>
          <Lane {...products} />
        </Fact>
        <Fact label={words.webhooks}>{how ? say(how) : <Trouble problem={webhooks} />}</Fact>
      </dl>
    </section>
  );
}
