import { formatAmount } from "../../domain/money/amounts.ts";
import { withKnownLines } from "../../domain/orders/known-lines.ts";
import { type Order, referencesOf } from "../../domain/orders/order.ts";
import { type OrderInput, orderInput, toOrder } from "../../domain/orders/order-input.ts";
import { isSameOrder, nextSnapshot, withMoreRefunded } from "../../domain/orders/snapshots.ts";
import { soldVariants } from "../../domain/orders/sold-variants.ts";
import { type CatalogueLabels, withCatalogueLabels, withKnownLabels } from "../../domain/orders/tags.ts";
import { type Actor, actorOf, type Caller } from "../../domain/people/caller.ts";
import { type Buyer, shoppersOf } from "../../domain/people/contact.ts";
import { contactMarks, withoutPerson } from "../../domain/people/erasure.ts";
import { mayMoveCredit } from "../../domain/people/order-credit.ts";
import { phoneCountry } from "../../domain/policy/policy.ts";
import { orRefusal, Refusal } from "../../domain/refusal.ts";
import { unreadable } from "../../locales/refusals/input.ts";
import { why } from "../../locales/refusals.ts";
import {
  clearKeys,
  loadOrders,
  orderSubject,
  ownersOf,
  type StoredOrder,
  saveOrders,
} from "../../store/orders/orders.ts";
import { labelsForLines } from "../../store/orders/products.ts";
import { saveSoldVariants } from "../../store/orders/sold-variants.ts";
import { type Erased, erasedAmong } from "../../store/people/erasure.ts";
import { fileFormerBuyers } from "../../store/people/former-buyers.ts";
import { recheckAlertsOn } from "../../store/tickets/rechecks.ts";
import { followOrders } from "../carriers/follow.ts";
import { type Desk, isConnected } from "../desk.ts";
import { countOrders } from "../figures/count.ts";
import { bookCovers, coverOrders, loadCreditBooks } from "../people/order-credit.ts";
import { hashOf } from "../secrets.ts";
import { write } from "../write.ts";
import { assertAllGood, readEach } from "./batches.ts";
import { followLiveChanges } from "./live-changes.ts";

/** What the shop tells us. A batch is saved whole or not at all, so that no client can lose a record unawares. */

type Incoming = Order & { statesRefunds: boolean };
type Change = { before?: Order; after: Order; version: number; stored: boolean };

/**
 * A file has no refundable payments, no delivery dates and only a rough time. So what a connector reads replaces it
 * whatever its date, and while the shop is connected a file can only tell of more money refunded.
 */
function snapshotAfter(desk: Desk, order: Order, before: Order, statesRefunds: boolean): Order | undefined {
  if (order.live_id && !before.live_id) return before.erased ? withoutPerson(order, before.customer.id) : order;
  if (order.live_id && order.live_id !== before.live_id) throw new Refusal(unreadable.twice("id", order.id));
  if (order.live_id) return nextSnapshot(order, before, statesRefunds);
  if (before.live_id && isConnected(desk, before.source)) return withMoreRefunded(before, order);
  // Only a connector can tell of these, so nothing else takes them away.
  return nextSnapshot({ ...order, returns: before.returns, credit_at: before.credit_at }, before, statesRefunds);
}

/** `owners` grows, so that one batch cannot clash with itself. */
function assertFits(order: Order, stored: StoredOrder | undefined, owners: Map<string, string>): void {
  if (stored?.claimed_in && stored.claimed_in !== order.currency)
    throw new Refusal(why.currencyChanged(stored.claimed_in));
  for (const reference of referencesOf(order)) {
    const owner = owners.get(reference) ?? order.id;
    if (owner !== order.id) throw new Refusal(why.referenceTaken(reference, owner));
    owners.set(reference, owner);
  }
}

/** Nothing, if the stored snapshot is the same or newer. */
function changeFor(
  desk: Desk,
  { statesRefunds, ...order }: Incoming,
  stored: StoredOrder | undefined,
  owners: Map<string, string>,
  catalogue: CatalogueLabels,
): Change | undefined {
  const before = stored?.order;
  if (before && before.source !== order.source) throw new Refusal(why.otherSource(before.source));
  const known = before && withKnownLabels(withKnownLines(order, before, !!stored?.claimed_in), before);
  const next = known ? snapshotAfter(desk, known, before, statesRefunds) : order;
  if (next) assertFits(order, stored, owners);
  // A snapshot that does not replace the stored one may still be the first to tell of its tags.
  const told = withKnownLabels(next ?? before ?? order, { ...order, live_id: undefined });
  const after = { ...withCatalogueLabels(told, catalogue), credit_covered: before?.credit_covered };
  return before && isSameOrder(after, before)
    ? undefined
    : { before, after, version: (stored?.version ?? 0) + 1, stored: !!stored };
}

const usesSandbox = ({ source, payments }: Order) =>
  source === "sandbox" || payments.some(({ rail }) => rail === "sandbox");

export function toIncoming(desk: Desk, input: OrderInput): Incoming {
  const order = toOrder(input, phoneCountry(desk.book.policy));
  if (usesSandbox(order) && !desk.sandbox) throw new Refusal(why.noSandbox());
  const refunded_by = input.roughly_dated && order.refunded > 0 ? desk.now() : undefined;
  return { ...order, refunded_by, statesRefunds: !!(input.refunds ?? input.refunded) };
}

const accountHash = ({ id }: Buyer) => (id ? [hashOf(id)] : []);
const contactHashes = (buyer: Buyer) => contactMarks(shoppersOf(buyer), !!buyer.id).map(hashOf);

/** An order from before its buyer was erased may be seen for the first time afterwards. */
function unlessErased(order: Incoming, before: Order | undefined, erased: Map<string, Erased>): Incoming {
  if (erased.size === 0) return order;
  // The erasure saw the order with these contacts, and found that it was someone else's.
  const spared = before ? contactHashes(before.customer) : [];
  const erasure = [...accountHash(order.customer), ...contactHashes(order.customer)]
    .flatMap((hash) => (spared.includes(hash) ? [] : (erased.get(hash) ?? [])))
    .find(({ at }) => order.placed_at <= at);
  return erasure ? { ...order, ...withoutPerson(order, erasure.alias) } : order;
}

export const eventOf = (
  { stored, after: { id, status, currency, total, refunded }, version }: Change,
  actor: Actor,
) => ({
  subject: orderSubject(id),
  version,
  type: stored ? "order.update" : "order.create",
  order_id: id,
  actor,
  data: { status, currency, total: formatAmount(total, currency), refunded: formatAmount(refunded, currency) },
});

type Checked = Change | Refusal | undefined;

const isChange = (checked: Checked): checked is Change => !!checked && !(checked instanceof Refusal);

async function checkOrders(desk: Desk, read: (Incoming | Refusal)[]): Promise<Checked[]> {
  const orders = read.filter((order): order is Incoming => !(order instanceof Refusal));
  const [stored, catalogue, owners, erased] = await Promise.all([
    loadOrders(
      desk.db,
      orders.map(({ id }) => id),
    ),
    labelsForLines(desk.db, orders),
    ownersOf(desk.db, orders.flatMap(referencesOf)),
    erasedAmong(
      desk.db,
      orders.flatMap(({ customer }) => accountHash(customer)),
      orders.flatMap(({ customer }) => contactHashes(customer)),
    ),
  ]);
  const byId = new Map(stored.map((entry) => [entry.id, entry]));
  return read.map((order) => {
    if (order instanceof Refusal) return order;
    const known = byId.get(order.id);
    return orRefusal(() => changeFor(desk, unlessErased(order, known?.order, erased), known, owners, catalogue));
  });
}

/** Saves every order that is not refused, unless `sumUp` throws. `short` are those whose store credit was not all there. */
export function writeOrders<T>(
  desk: Desk,
  actor: Actor,
  read: (Incoming | Refusal)[],
  sumUp: (checked: Checked[], short: string[]) => T,
) {
  return write(
    desk,
    async () => {
      const checked = await checkOrders(desk, read);
      const moving = checked.filter(isChange).filter(({ before, after }) => mayMoveCredit(before, after));
      const books = await loadCreditBooks(
        desk,
        moving.map(({ after }) => after),
      );
      return { checked, moving, books, following: await followLiveChanges(desk, checked.filter(isChange)) };
    },
    ({ checked, moving, books, following }) => {
      const covered = coverOrders(moving, books);
      const credit = bookCovers(desk, actor, covered, books);
      const changes = checked.filter(isChange).map((change) => ({
        ...change,
        after: covered.find(({ order }) => order.id === change.after.id)?.order ?? change.after,
      }));
      const short = covered.flatMap(({ order, cover }) => (cover.short ? order.id : []));
      return {
        result: sumUp(checked, short),
        events: [...changes.map((change) => eventOf(change, actor)), ...credit.events],
        // A stored order that cannot be read is replaced.
        statements: [
          ...changes.flatMap(({ stored, before, after }) => (stored && !before ? clearKeys(after) : [])),
          ...countOrders(changes, desk.book.policy.time_zone),
          ...saveOrders(changes),
          ...fileFormerBuyers(changes),
          ...saveSoldVariants(soldVariants(changes.map(({ after }) => after))),
          ...followOrders(
            desk,
            changes.map(({ after }) => after),
          ),
          ...credit.statements,
          ...following,
          ...recheckAlertsOn(changes.flatMap(({ stored, after }) => (stored ? after.id : []))),
        ],
      };
    },
  );
}

export function putOrders(desk: Desk, caller: Caller, given: unknown[]) {
  const read = readEach(orderInput, given, (input) => toIncoming(desk, input));
  return writeOrders(desk, actorOf(caller), read, (checked, short) => {
    const changes = assertAllGood(checked, given).filter((change) => change !== undefined);
    const updated = changes.filter((change) => change.stored).length;
    const unmatched = read.flatMap((order) => (order instanceof Refusal || !order.unmatched ? [] : order.id));
    return {
      created: changes.length - updated,
      updated,
      unchanged: given.length - changes.length,
      unmatched: unmatched.length ? unmatched : undefined,
      credit_short: short.length ? short : undefined,
    };
  });
}
