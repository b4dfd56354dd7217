import type { AskedUnits, Claim, ClaimKind } from "../../domain/claims/claim.ts";
import { canTakeCredit, choiceOf } from "../../domain/claims/payment-method.ts";
import { isShopsFault } from "../../domain/claims/reasons.ts";
import { productOf, shelfFor, takeUnits } from "../../domain/claims/units.ts";
import type { Product } from "../../domain/orders/product.ts";
import type { Caller } from "../../domain/people/caller.ts";
import type { Offer } from "../../domain/policy/shop-rules.ts";
import { orRefusal, Refusal } from "../../domain/refusal.ts";
import { why } from "../../locales/refusals.ts";
import { productsWith } from "../../store/orders/products.ts";
import type { Desk } from "../desk.ts";
import type { OwnLine, OwnOrder } from "../orders/own-orders.ts";
import { draftClaim } from "./make-claim.ts";
import { type Purpose, requestFor, type Wish } from "./wishes.ts";

/** The ways in which a wish could be met. Each is the very claim that it would make, or the refusal that it would get. */

export const WAYS: Record<Purpose, Offer[]> = {
  return: ["refund", "exchange", "store_credit"],
  cancel: ["refund", "store_credit"],
  change: ["exchange"],
  address: [],
};

/** With no `difference`, it has sold out. */
export type Variant = { sku: string; options: string[]; difference?: number };
export type Swappable = Pick<OwnLine, "line" | "options"> & { units: AskedUnits; variants: Variant[]; more: boolean };
export type Way = { way: Offer; outcome: Claim | Refusal; swaps?: Swappable[] };

/** Shared among the lines, so that a page stays light. */
const MOST_VARIANTS = 90;

type Asked = { own: OwnOrder; caller: Caller; products: Product[] };

async function productsFor(desk: Desk, { ledger }: OwnOrder, { items }: Pick<Wish, "items">): Promise<Product[]> {
  const lines = ledger.lines.filter(({ id }) => items.some(({ item_id }) => item_id === id));
  const ids = lines.flatMap(({ product_id }) => product_id ?? []);
  const skus = lines.flatMap(({ product_id, sku }) => (product_id ? [] : (sku ?? [])));
  return Array.fromAsync(productsWith(desk.db, ids, skus));
}

const outcomeOf = (wish: Wish, { own, caller, products }: Asked) =>
  orRefusal(() => draftClaim(requestFor(wish), { ...own.situation, caller, products, claimId: "preview" }));

/** If there are too many, those in stock and most like her own are kept, in the catalogue's order. */
function nearest(variants: Product["variants"], hers: Record<string, string> = {}, most: number) {
  const likeness = ({ options, available }: Product["variants"][number]) =>
    available ? Object.entries(options).filter(([name, value]) => hers[name] === value).length : -1;
  const kept = new Set(variants.toSorted((a, b) => likeness(b) - likeness(a)).slice(0, most));
  return variants.filter((it) => kept.has(it));
}

/** `most` is for each line. With `offersSame`, the line's own variant comes first. */
type Swapping = { kind: ClaimKind; most: number; offersSame: boolean } & Omit<Asked, "caller">;

function swappable({ line, options }: OwnLine, units: AskedUnits, swapping: Swapping): Swappable {
  const { kind, most, offersSame, own, products } = swapping;
  const { currency } = own.order;
  const product = productOf(line, products);
  const all = product?.currency === currency ? product.variants : [];
  const hers = all.find(({ sku }) => sku === line.sku);
  const others = all.filter((it) => it !== hers);
  const shown = nearest(others, hers?.options, most);
  const again = line.sku && offersSame ? [{ sku: line.sku, options: {} }] : [];
  const variants = [...again, ...shown].map(({ sku, options }) => {
    const taken = orRefusal(() =>
      takeUnits(kind, [{ ...units, new_sku: sku }], { ...own.ledger, lines: [line] }, shelfFor(own.order, products)),
    );
    const difference = taken instanceof Refusal ? undefined : taken[0]?.swap?.difference;
    return { sku, options: Object.values<string>(options), difference };
  });
  return { line, options, units, variants, more: shown.length < others.length };
}

const swappables = (items: AskedUnits[], swapping: Swapping): Swappable[] =>
  items.flatMap((units) =>
    swapping.own.lines.filter(({ line }) => line.id === units.item_id).map((it) => swappable(it, units, swapping)),
  );

/** For staff, who see the variants before they give a reason. Each difference is for one unit. */
export async function variantsOn(desk: Desk, own: OwnOrder, kind: ClaimKind, ids: string[]): Promise<Swappable[]> {
  const items = ids.map((item_id) => ({ item_id, quantity: 1 }));
  const products = await productsFor(desk, own, { items });
  return swappables(items, { own, products, kind, most: MOST_VARIANTS, offersSame: kind === "exchange" });
}

/** Until she has chosen, its terms are those of the variants nearest in price. */
function exchangeFor(wish: Wish, asked: Asked): Way {
  const swaps = swappables(wish.items, {
    ...asked,
    kind: requestFor(wish).kind,
    most: Math.ceil(MOST_VARIANTS / wish.items.length),
    // The same again is of use only if something was wrong with the first.
    offersSame: !!wish.reason && isShopsFault(wish.reason),
  });
  const items = swaps.map(({ units, variants }) => {
    const inStock = variants.flatMap(({ sku, difference }) => (difference === undefined ? [] : { sku, difference }));
    const [best] = inStock.toSorted((a, b) => Math.abs(a.difference) - Math.abs(b.difference));
    return { ...units, new_sku: best?.sku };
  });
  const { outcome } = settled({ ...wish, items, inCredit: undefined }, asked);
  const lacking = swaps.find((_, at) => !items[at]?.new_sku);
  if (outcome instanceof Refusal || !lacking) return { way: "exchange", outcome, swaps };
  return { way: "exchange", outcome: new Refusal(why.nothingToSwapFor(lacking.line.name)) };
}

/** A wish's outcome. A difference may have an `other` way to be settled, which is taken if hers is closed. */
function settled(wish: Wish, asked: Asked): { wish: Wish; outcome: Claim | Refusal; other?: Wish } {
  const outcome = outcomeOf(wish, asked);
  if (wish.way !== "exchange") return { wish, outcome };
  const other = { ...wish, inCredit: !wish.inCredit };
  const otherwise = outcomeOf(other, asked);
  if (otherwise instanceof Refusal) return { wish, outcome };
  if (outcome instanceof Refusal) return { wish: other, outcome: otherwise };
  return { wish, outcome, other: outcome.charge || outcome.amount > 0 ? other : undefined };
}

export async function waysFor(desk: Desk, caller: Caller, own: OwnOrder, wish: Wish): Promise<Way[]> {
  const takesCredit = canTakeCredit(choiceOf(undefined, caller, own.situation));
  const ways = WAYS[wish.purpose].filter((way) => way !== "store_credit" || takesCredit);
  const asked = { own, caller, products: ways.includes("exchange") ? await productsFor(desk, own, wish) : [] };
  return ways.map((way) =>
    way === "exchange" ? exchangeFor({ ...wish, way }, asked) : { way, outcome: outcomeOf({ ...wish, way }, asked) },
  );
}

/** The way that she has chosen, with the pictures of any new variants, by sku. */
export async function chosenWay(desk: Desk, caller: Caller, own: OwnOrder, wish: Wish) {
  const products = wish.way === "exchange" ? await productsFor(desk, own, wish) : [];
  const pictures = new Map(
    products.flatMap(({ image_url, variants }) => variants.map((it) => [it.sku, it.image_url ?? image_url] as const)),
  );
  return { ...settled(wish, { own, caller, products }), pictures };
}

export type ChosenWay = Awaited<ReturnType<typeof chosenWay>>;
