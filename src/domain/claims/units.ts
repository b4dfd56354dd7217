import { why } from "../../locales/refusals.ts";
import { clean, listed } from "../input/plain-text.ts";
import { showMoney } from "../money/amounts.ts";
import type { Ledger } from "../orders/ledger/ledger.ts";
import { claimable, type Line, priceOfUnits, take } from "../orders/ledger/lines.ts";
import { unitsOfSku } from "../orders/ledger/swaps.ts";
import type { Order } from "../orders/order.ts";
import type { Product } from "../orders/product.ts";
import { Refusal } from "../refusal.ts";
import { type AskedUnits, type ClaimKind, type ClaimLine, swapsUnits } from "./claim.ts";

/** Which units a request takes, and what each was paid. */

const offer = (lines: Line[], count: (line: Line) => number): string =>
  listed(lines.filter((line) => count(line) > 0).map((line) => `item_id ${line.id} (${line.name}) × ${count(line)}`));

export const everyOpenUnit = (ledger: Ledger): AskedUnits[] =>
  ledger.lines.filter(claimable).map((line) => ({ item_id: line.id, quantity: claimable(line) }));

/** Cancellations and changes take unshipped units, exchanges shipped ones, and refunds the shipped ones first. */
function unshippedPart(kind: ClaimKind, line: Line, quantity: number, ledger: Ledger): number {
  const shipped = claimable(line) - line.unshipped;
  if (kind === "refund") return Math.max(0, quantity - shipped);
  if (kind === "exchange") {
    if (quantity > shipped)
      throw new Refusal(why.notShipped(offer(ledger.lines, (it) => claimable(it) - it.unshipped)));
    return 0;
  }
  if (quantity > line.unshipped) throw new Refusal(why.alreadyShipped(offer(ledger.lines, (it) => it.unshipped)));
  return quantity;
}

const MOST_NAME = 500;

/** `taxed` says that a difference bears its line's tax, as it must where we keep the shop's books. */
type Shelf = { products: Product[]; currency: string; taxed?: boolean };

export const shelfFor = ({ currency, live_id }: Order, products: Product[]): Shelf => ({
  products,
  currency,
  taxed: !!live_id,
});

/** Adds what the line paid on top of its price, at the same rate. It rounds alike both ways, so swapping back gains nothing. */
function withTaxOf({ unit_price, quantity, discount = 0, share }: Line["origin"], amount: number): number {
  const net = unit_price * quantity - discount;
  return net > 0 && share > net ? Math.sign(amount) * Math.round((Math.abs(amount) * share) / net) : amount;
}

const nameOf = ({ name }: Product, { options }: Product["variants"][number]): string =>
  clean([name, Object.values(options).join(" / ")].filter(Boolean).join(" - "), MOST_NAME);

export const productOf = (line: Line, products: Product[]): Product | undefined =>
  products.find((it) =>
    line.product_id ? it.id === line.product_id : it.variants.some((variant) => variant.sku === line.sku),
  );

function swapFor(line: Line, taken: ClaimLine, sku: string, { products, currency, taxed }: Shelf): ClaimLine["swap"] {
  const product = productOf(line, products);
  const variants = product?.currency === currency ? product.variants : [];
  const variant = variants.find((it) => it.sku === sku);
  // A replacement needs no catalogue, and costs nothing even if the price has moved.
  if (sku === line.sku && variant?.available !== false) {
    return { sku, options: variant?.options, unit_price: line.unit_price, difference: 0 };
  }
  if (!variant?.available) {
    const choices = variants
      .filter((it) => it.available)
      .map((it) => `${it.sku} (${[...Object.values(it.options), showMoney(it.price, currency)].join(", ")})`);
    throw new Refusal((variant ? why.unavailable : why.otherProduct)(sku, line.name, listed(choices)));
  }
  // List prices are compared, so that a discount follows the shopper to the new unit.
  const gap = (variant.price - line.unit_price) * taken.quantity;
  const difference = Math.max(-taken.worth, taxed ? withTaxOf(line.origin, gap) : gap);
  return {
    sku,
    name: product && nameOf(product, variant),
    options: variant.options,
    unit_price: variant.price,
    difference,
  };
}

export function takeUnits(kind: ClaimKind, asked: AskedUnits[], ledger: Ledger, shelf: Shelf): ClaimLine[] {
  const left = new Map(ledger.lines.map((line) => [line.id, { ...line }]));
  return asked.map(({ item_id, quantity, new_sku }) => {
    const line = left.get(item_id);
    const open = () => offer(ledger.lines, claimable);
    if (!line) throw new Refusal(why.unknownItem(item_id, open()));
    if (quantity > line.open) throw new Refusal(why.tooManyUnits(item_id, quantity, line.open, open()));
    if (quantity > claimable(line))
      throw new Refusal((line.returning ? why.returningInShop : why.replacementComing)(line.name));
    if (kind === "change" && new_sku === line.sku) throw new Refusal(why.sameVariant(item_id));
    const unshipped = unshippedPart(kind, line, quantity, ledger);
    const price = priceOfUnits(line, quantity);
    take(line, { ...price, quantity, unshipped });
    const { sku, name, origin } = line;
    const taken: ClaimLine = {
      item_id,
      sku,
      name,
      quantity,
      unshipped,
      ordered: origin.quantity,
      share: origin.share,
      tax: origin.tax,
      worth: price.worth,
      markdown: price.markdown || undefined,
    };
    if (!swapsUnits({ kind }) || !new_sku) return taken;
    const alike = unitsOfSku([...new Set(ledger.lines.map((it) => it.origin))], new_sku);
    return { ...taken, alike: alike || undefined, swap: swapFor(line, taken, new_sku, shelf) };
  });
}
