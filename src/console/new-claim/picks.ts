import type { Intent } from "../../desk/claims/start-claim.ts";
import { GOODS_CHOICES } from "../../domain/claims/by-staff/choices.ts";
import { type Task, unitsFor } from "../../domain/claims/by-staff/tasks.ts";
import type { AskedUnits, ClaimKind } from "../../domain/claims/claim.ts";
import { isShopsFault, meansCompensation, REASONS, type Reason } from "../../domain/claims/reasons.ts";
import { typedAmount, typedNumber } from "../../domain/input/typed.ts";
import type { Line } from "../../domain/orders/ledger/lines.ts";
import { orRefusal, Refusal } from "../../domain/refusal.ts";
import { frameWords } from "../../locales/console/frame.ts";
import { newClaimWords as words } from "../../locales/console/new-claim.ts";
import { capitalized, type Text } from "../../locales/text.ts";

/** What staff have picked lives in the page's address, so Back, a reload and signing in again all find it. */

export type Picks = Record<string, string | undefined>;
export type Errors = Record<string, Text>;

/** A line is picked if the address has its quantity. On the form, a tick says so. */
export const tickName = (id: string): string => `pick.${id}`;
export const quantityName = (id: string): string => `n.${id}`;
export const variantName = (id: string): string => `to.${id}`;

const pathTo = (step: string) => (picks: Picks) => {
  const given = Object.entries(picks).filter((pick): pick is [string, string] => pick[1] !== undefined);
  return `/console/new-claim${step}?${new URLSearchParams(given)}`;
};
export const formPath = pathTo("");
export const reviewPath = pathTo("/review");
export const addressPath = pathTo("/address");

export const KIND_OF: Record<Task, ClaimKind> = {
  refund: "refund",
  return: "refund",
  compensate: "refund",
  exchange: "exchange",
  cancel: "cancellation",
  change: "change",
  address: "change",
};

export const isSwap = (task: Task): boolean => task === "exchange" || task === "change";
export const takesShipped = (task: Task): boolean => task === "refund" || task === "return" || task === "exchange";

/** Lines in one swap. Each brings its product's variants to the page. */
export const MOST_SWAPS = 30;

export function reasonsFor(task: Task): Reason[] {
  if (KIND_OF[task] === "change") return [];
  if (task === "compensate") return REASONS.filter(meansCompensation);
  return REASONS.filter((reason) => !meansCompensation(reason) && (task !== "cancel" || !isShopsFault(reason)));
}

export const linesFor = (task: Task, lines: Line[]): Line[] => lines.filter((line) => unitsFor(task, line) > 0);

/** As it was typed. */
export const quantityIn = (picks: Picks, task: Task, line: Line): string | undefined =>
  picks.all ? String(unitsFor(task, line)) : picks[quantityName(line.id)];

/** Keeps of a form only what was picked, so that a long order still makes a short address. */
export function picksFrom(form: Picks, task: Task, lines: Line[]): Picks {
  const { reason, amount, goods, credit, done, waive } = form;
  const offered = linesFor(task, lines);
  const ticked = offered.filter(({ id }) => form[tickName(id)]);
  const typed = ({ id }: Line) => (form[quantityName(id)] ?? "1") || "0";
  const all =
    ticked.length > 0 &&
    ticked.length === offered.length &&
    ticked.every((it) => typed(it) === String(unitsFor(task, it)));
  const units = ticked.flatMap((line) => [
    [quantityName(line.id), all ? undefined : typed(line)],
    [variantName(line.id), form[variantName(line.id)]],
  ]);
  const picked = {
    all: all ? "1" : undefined,
    ...Object.fromEntries(units),
    reason,
    amount,
    goods,
    credit,
    done,
    waive,
  };
  return Object.fromEntries(Object.entries<string | undefined>(picked).filter(([, value]) => value));
}

function readItems(picks: Picks, task: Task, lines: Line[], errors: Errors): AskedUnits[] {
  const items = linesFor(task, lines).flatMap((line) => {
    const typed = quantityIn(picks, task, line);
    if (typed === undefined) return [];
    const most = unitsFor(task, line);
    const quantity = orRefusal(() => typedNumber(typed, { least: 1, most }));
    if (quantity instanceof Refusal) errors[quantityName(line.id)] = words.badQuantity(most);
    const new_sku = isSwap(task) ? picks[variantName(line.id)] : undefined;
    if (isSwap(task) && !new_sku) errors[variantName(line.id)] = frameWords.required;
    return { item_id: line.id, quantity: Number(quantity), new_sku };
  });
  if (items.length === 0 && task !== "compensate") errors.items = words.pickItems;
  if (isSwap(task) && items.length > MOST_SWAPS) errors.items = words.tooManySwaps(MOST_SWAPS);
  return items;
}

function readAmount(typed: string | undefined, currency: string, errors: Errors): string | undefined {
  const amount = typed?.trim() ? orRefusal(() => typedAmount(typed, currency)) : undefined;
  if (typeof amount === "string") return amount;
  errors.amount = amount ? capitalized(amount.textFor("person")) : frameWords.required;
  return undefined;
}

type Read = Pick<Intent, "request" | "choices"> | { errors: Errors };

export function readPicks(picks: Picks, task: Task, lines: Line[], currency: string): Read {
  const errors: Errors = {};
  const items = readItems(picks, task, lines, errors);
  const reason = reasonsFor(task).find((it) => it === picks.reason);
  if (!reason && reasonsFor(task).length > 0) errors.reason = frameWords.required;
  const goods = takesShipped(task) ? GOODS_CHOICES.find((it) => it === picks.goods) : undefined;
  if (!goods && takesShipped(task)) errors.goods = frameWords.required;
  const amount = task === "compensate" ? readAmount(picks.amount, currency, errors) : undefined;
  if (Object.keys(errors).length > 0) return { errors };
  const method = picks.credit ? "store_credit" : undefined;
  return {
    request: { kind: KIND_OF[task], items: items.length > 0 ? items : undefined, reason, amount, method },
    choices: { goods, waive_fees: !!picks.waive, done_in_shop: !!picks.done },
  };
}
