import { BYTE_ORDER_MARK, type Cell, csvLine, timeCell } from "../../domain/figures/csv.ts";
import { formatAmount, parseAmount } from "../../domain/money/amounts.ts";
import { sum } from "../../domain/money/arithmetic.ts";
import { call, type Server } from "../client.ts";
import { Failure } from "../failure.ts";

type Payout = Record<"payout_id" | "amount" | "status" | "rail" | "destination", string> & {
  reference?: string;
  paid_at?: string;
};

type Breakdown = Record<"goods" | "shipping" | "bonus", string> & {
  order_fees?: string;
  fees: { name: string; amount: string }[];
  bonus_rules?: string[];
};

type Claim = Record<
  "claim_id" | "order_id" | "kind" | "status" | "reason" | "rule" | "currency" | "amount" | "created_at",
  string
> & {
  price_difference?: string;
  note?: string;
  breakdown?: Breakdown;
  items: { name: string; quantity: number }[];
  payouts: Payout[];
  replacement?: { shipped_at?: string; carrier?: string; tracking_number?: string };
  postage?: { amount: string; status: string; paid_at?: string; destination?: string; reference?: string };
  asked_by: { role: string; name: string };
};

async function* paged<Row>(server: Server, path: string, field: string): AsyncGenerator<Row> {
  let cursor: string | undefined = "";
  while (cursor !== undefined) {
    const page: Record<string, unknown> = await call(server, "GET", `${path}?${new URLSearchParams({ cursor })}`);
    // A table that lacked a claim would pass for the whole books.
    if (page.unreadable)
      throw new Failure(
        "unreadable_record",
        `The server cannot read ${page.unreadable}. Export "all" to get every record as it is stored.`,
      );
    yield* page[field] as Row[];
    cursor = page.next_cursor as string | undefined;
  }
}

function totalOf(amounts: string[], currency: string): Cell {
  return {
    figure: formatAmount(
      sum(amounts, (amount) => parseAmount(amount, currency)),
      currency,
    ),
  };
}

const PARTS: Record<string, (parts: Breakdown, currency: string) => Cell> = {
  goods: (it) => ({ figure: it.goods }),
  shipping: (it) => ({ figure: it.shipping }),
  order_fees: (it, currency) => ({ figure: it.order_fees ?? formatAmount(0, currency) }),
  fees: (it, currency) =>
    totalOf(
      it.fees.map(({ amount }) => amount),
      currency,
    ),
  fee_rules: (it) => it.fees.map(({ name, amount }) => `${name}: ${amount}`).join("; "),
  bonus: (it) => ({ figure: it.bonus }),
  bonus_rules: (it) => it.bonus_rules?.join("; "),
};

/** They are empty in a row that `claimOf` gives no claim for, and for a claim that refunds no goods. */
const partColumns = <Row>(claimOf: (row: Row) => Claim | undefined) =>
  Object.fromEntries(
    Object.entries(PARTS).map(([name, cell]) => [
      name,
      (row: Row) => {
        const claim = claimOf(row);
        return claim?.breakdown && cell(claim.breakdown, claim.currency);
      },
    ]),
  );

const CLAIM_COLUMNS: Record<string, (claim: Claim) => Cell> = {
  claim_id: (it) => it.claim_id,
  order_id: (it) => it.order_id,
  created_at: (it) => timeCell(it.created_at),
  kind: (it) => it.kind,
  status: (it) => it.status,
  reason: (it) => it.reason,
  rule: (it) => it.rule,
  currency: (it) => it.currency,
  amount: (it) => ({ figure: it.amount }),
  charge: (it) => ({ figure: Number(it.price_difference) > 0 ? it.price_difference : undefined }),
  items: (it) => it.items.map(({ name, quantity }) => `${name} × ${quantity}`).join("; "),
  asked_by: (it) => `${it.asked_by.name} (${it.asked_by.role})`,
  note: (it) => it.note,
  ...partColumns((claim: Claim) => claim),
  postage: (it) => ({ figure: it.postage?.amount }),
  postage_status: (it) => it.postage?.status,
  shipped_at: (it) => timeCell(it.replacement?.shipped_at),
  carrier: (it) => it.replacement?.carrier,
  tracking_number: (it) => it.replacement?.tracking_number,
};

type PayoutRow = Payout & { claim: Claim };

/** Postage that was paid back is money out like any other. */
function payoutRows(claim: Claim): PayoutRow[] {
  const rows = claim.payouts.map((payout) => ({ ...payout, claim }));
  const { amount = "", destination, reference, paid_at } = claim.postage ?? {};
  if (!destination) return rows;
  const rail = destination === "store_credit" ? destination : "manual";
  const payout_id = `${claim.claim_id}_postage`;
  return [...rows, { payout_id, amount, status: "succeeded", rail, destination, reference, paid_at, claim }];
}

const PAYOUT_COLUMNS: Record<string, (row: PayoutRow) => Cell> = {
  payout_id: (it) => it.payout_id,
  claim_id: (it) => it.claim.claim_id,
  order_id: (it) => it.claim.order_id,
  paid_at: (it) => timeCell(it.paid_at),
  status: (it) => it.status,
  currency: (it) => it.claim.currency,
  amount: (it) => ({ figure: it.amount }),
  rail: (it) => it.rail,
  destination: (it) => it.destination,
  reference: (it) => it.reference,
  // Only beside a claim's first payout, so that a column's sum counts each part once.
  ...partColumns(({ payout_id, claim }: PayoutRow) => (payout_id === claim.payouts[0]?.payout_id ? claim : undefined)),
};

async function* table<Row>(
  server: Server,
  columns: Record<string, (row: Row) => Cell>,
  rowsOf: (claim: Claim) => Row[],
) {
  yield BYTE_ORDER_MARK + csvLine(Object.keys(columns));
  for await (const claim of paged<Claim>(server, "/claims", "claims")) {
    for (const row of rowsOf(claim)) yield csvLine(Object.values(columns).map((cell) => cell(row)));
  }
}

/** The server's own description names the kinds, so that a newer server's records are not left behind. */
async function kindsOf({ url }: Server): Promise<string[]> {
  type Description = { paths: Record<string, { get: { parameters: { schema: { enum?: string[] } }[] } }> };
  const { paths } = (await (await fetch(`${url}/api/openapi.json`)).json()) as Description;
  return paths["/api/v1/export/{kind}"]?.get.parameters.flatMap(({ schema }) => schema.enum ?? []) ?? [];
}

async function* everything(server: Server) {
  for (const kind of await kindsOf(server)) {
    for await (const row of paged<object>(server, `/export/${kind}`, "records"))
      yield `${JSON.stringify({ record: kind, ...row })}\n`;
  }
}

/** Each export as its lines of text, a page at a time. */
export const EXPORTS = {
  claims: (server: Server) => table(server, CLAIM_COLUMNS, (claim) => [claim]),
  payouts: (server: Server) => table(server, PAYOUT_COLUMNS, payoutRows),
  all: everything,
};
