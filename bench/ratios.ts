import { type Client, floor, session, stateless } from "./clients.ts";
import { interleaved, perSecond, timed, times } from "./measure.ts";
import { openShop, type Shop } from "./shop.ts";

/** `query_order` on our two lanes, against the floor and the stock server. */

const CLIENTS = 16;

type Lane = [shop: Shop, connect: (shop: Shop) => Promise<Client>];

/** Steps through the whole table by a large prime, so that a big shop's reads are not all of cached pages. */
let step = 0;
const lookUp = (shop: Shop, client: Client) =>
  client.call("query_order", { order_id: String(1 + ((++step * 104_729) % shop.orders)) });

async function latency([shop, connect]: Lane) {
  const client = await connect(shop);
  return () => timed(() => lookUp(shop, client));
}

async function throughput([shop, connect]: Lane) {
  const clients = await times(CLIENTS, () => connect(shop));
  return () =>
    perSecond(
      clients.map((client) => () => lookUp(shop, client)),
      15,
    );
}

const connecting =
  async ([shop, connect]: Lane) =>
  () =>
    timed(async () => lookUp(shop, await connect(shop)));

async function compare<Name extends string>(
  lanes: Record<Name, Lane>,
  measure: (lane: Lane) => Promise<() => Promise<number>>,
  rounds: number,
) {
  const entries = await Promise.all(
    Object.entries<Lane>(lanes).map(async ([name, lane]) => [name, await measure(lane)]),
  );
  const contestants = Object.fromEntries(entries) as Record<Name, () => Promise<number>>;
  // A first quarter is thrown away, while the code warms up.
  await interleaved(rounds / 4, contestants);
  return interleaved(rounds, contestants);
}

/** With 20 ms added to each round trip to D1, in both servers. */
export async function edgeMs() {
  const [ours, stock] = [
    await openShop("bench/workers/distant.ts", 1000),
    await openShop("bench/workers/distant-stock.ts", 1000),
  ];
  try {
    return await compare(
      { stock: [stock, session], stateless: [ours, stateless], session: [ours, session] },
      latency,
      200,
    );
  } finally {
    await Promise.all([ours, stock].map((shop) => shop.close()));
  }
}

export async function measureRatios(ours: Shop, largeShop: number) {
  const [bare, stock, large] = [
    await openShop("bench/workers/floor.ts", ours.orders),
    await openShop("bench/workers/stock.ts", ours.orders),
    await openShop("src/index.ts", largeShop),
  ];
  try {
    const lanes = {
      floor: [bare, floor],
      stock: [stock, session],
      stateless: [ours, stateless],
      session: [ours, session],
    } satisfies Record<string, Lane>;
    const per_second = await compare(lanes, throughput, 24);
    const p50_ms = await compare(lanes, latency, 600);
    const connect_ms = await compare({ stock: lanes.stock, session: lanes.session }, connecting, 80);
    const size_ms = await compare({ small: lanes.stateless, large: [large, stateless] }, latency, 1600);
    const ratios = {
      stateless_p50_vs_floor: p50_ms.stateless / p50_ms.floor,
      stateless_throughput_vs_stock: per_second.stateless / per_second.stock,
      session_throughput_vs_stock: per_second.session / per_second.stock,
      session_connect_vs_stock: connect_ms.session / connect_ms.stock,
      large_shop_p50_vs_small: size_ms.large / size_ms.small,
    };
    const bytes_per_order = Math.round((await large.bytes()) / largeShop);
    return {
      ratios,
      bytes_per_order,
      p50_ms,
      per_second,
      connect_ms,
      size_ms: { ...size_ms, large_shop_orders: largeShop },
    };
  } finally {
    await Promise.all([bare, stock, large].map((shop) => shop.close()));
  }
}
