import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { hangUp } from "./clients.ts";
import { refunds, startUpMs } from "./figures.ts";
import { rounded } from "./measure.ts";
import { edgeMs, measureRatios } from "./ratios.ts";
import { quoteMs } from "./rules.ts";
import { openShop } from "./shop.ts";

const { values } = parseArgs({
  options: { json: { type: "boolean" }, "large-shop": { type: "string", default: "1000000" } },
});

const TARGETS = {
  edge_p50_vs_stock: ["at most", 0.6],
  stateless_p50_vs_floor: ["at most", 1.1],
  stateless_throughput_vs_stock: ["at least", 2],
  session_throughput_vs_stock: ["at least", 1.6],
  session_connect_vs_stock: ["at most", 0.6],
  large_shop_p50_vs_small: ["at most", 1.1],
  hundred_rules_vs_none: ["at most", 1.2],
} as const;

const start_up_ms = await startUpMs();
const quote_ms = await quoteMs();
const edge_ms = await edgeMs();
const ours = await openShop("src/index.ts", 1000);
try {
  const { ratios: ofLookUps, ...measured } = await measureRatios(ours, Number(values["large-shop"]));
  // The slower lane stands for both.
  const ratios = {
    edge_p50_vs_stock: Math.max(edge_ms.stateless, edge_ms.session) / edge_ms.stock,
    ...ofLookUps,
    hundred_rules_vs_none: quote_ms.hundred_rules / quote_ms.no_rules,
  };
  const figures = {
    ...measured,
    edge_ms,
    quote_ms,
    refunds: await refunds(ours),
    start_up_ms,
  };
  const print = (value: object) =>
    console.log(
      JSON.stringify(value, (_, it) => (typeof it === "number" && !Number.isInteger(it) ? rounded(it) : it), 2),
    );
  const machine = `${cpus().length} × ${cpus()[0]?.model}`;
  print(values.json ? { ratios, ...figures, machine } : { ...figures, machine });
  for (const [name, [bound, target]] of values.json ? [] : Object.entries(TARGETS)) {
    const ratio = ratios[name as keyof typeof ratios];
    const met = bound === "at most" ? ratio <= target : ratio >= target;
    console.log(`${name.padEnd(30)} ${ratio.toFixed(2)}  ${met ? "meets" : "MISSES"} ${bound} ${target}`);
  }
} finally {
  hangUp();
  await ours.close();
}
