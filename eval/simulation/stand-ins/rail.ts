import type { Rail, RefundAnswer } from "../../../src/connectors/connector.ts";
import type { RefundOrder } from "../../../src/domain/outbox/jobs.ts";
import { isWaiver, type Visit } from "../model/facts.ts";
import type { Model } from "../model/model.ts";
import { InjectedFault, type Scheduler, type Turns } from "../scheduler.ts";
import { DAY, MINUTE, SECOND } from "../units.ts";

/** A payment provider that pays whatever it is asked to, even more than was captured. Only the desk can prevent that. */

export type Refund = { rail: string; order: RefundOrder; reference: string; state: "pending" | "paid" | "failed" };

const KEYS_LAST = DAY;
const SERVER_ERROR: RefundAnswer = { state: "unknown", problem: "http_500" };
const RATE_LIMITED = { state: "retry", problem: "rate_limited" } as const;

const FAULTS = [
  "refund call dropped",
  "refund paid, reply dropped",
  "refund paid, then an outage",
  "refund paid, 500 stored",
  "refund not paid, 500 stored",
  "refund left pending",
  "refund rate-limited",
  "balance short",
] as const;
type Fault = (typeof FAULTS)[number];

const answerFor = ({ state, reference }: Refund): RefundAnswer =>
  state === "failed" ? { state, reference, problem: "card_closed" } : { state, reference };

export class PaymentProvider {
  readonly refunds: Refund[] = [];
  /** Until then it turns every refund away, so that payouts wait while the world moves on. */
  busyUntil = 0;
  /** Paid, though no reply has said so. */
  readonly #unheard = new Set<Refund>();
  readonly #keys = new Map<string, { at: number; answer: RefundAnswer }>();
  /** How many more calls about a payout will go unanswered. */
  readonly #outages = new Map<string, number>();
  readonly #scheduler: Scheduler;
  readonly #model: Model;

  constructor(scheduler: Scheduler, model: Model) {
    this.#scheduler = scheduler;
    this.#model = model;
  }

  rail(name: string, turns: Turns, visit: Visit): Rail {
    return {
      refund: (order) => this.#refund(name, order, turns, visit),
      lookUp: (order) => this.#lookUp(order, turns),
    };
  }

  /** Ends a pending refund, or fails one that had succeeded. */
  conclude(refund: Refund, state: "paid" | "failed"): void {
    this.#scheduler.log.count(`provider: ${refund.state} refund ${state}`);
    refund.state = state;
    if (state === "failed") this.#model.spending.cameBack(refund.order.order_id, refund.reference);
  }

  async #reach({ id }: RefundOrder, turns: Turns): Promise<void> {
    await turns.next();
    const left = this.#outages.get(id);
    if (!left || !this.#scheduler.faulty) return;
    this.#outages.set(id, left - 1);
    throw new InjectedFault(turns.meet("provider unreachable"));
  }

  async #refund(rail: string, order: RefundOrder, turns: Turns, visit: Visit): Promise<RefundAnswer> {
    await this.#reach(order, turns);
    const { now, log, random } = this.#scheduler;
    const fault = this.busyUntil > now ? turns.meet("refund rate-limited") : turns.fault(FAULTS, 0.9);
    if (fault === "refund call dropped") throw new InjectedFault(fault);
    if (fault === "refund rate-limited") {
      if (random.chance(0.8)) return RATE_LIMITED;
      log.count("provider: asked for no calls for a while");
      return { ...RATE_LIMITED, not_before: now + random.between(SECOND, MINUTE) };
    }
    const stored = this.#keys.get(order.id);
    if (stored && now - stored.at < KEYS_LAST) {
      log.count("provider: stored answer replayed");
      return stored.answer;
    }
    if (stored) log.count("provider: forgotten key sent again");
    const answer = this.#execute(rail, order, fault, visit);
    this.#keys.set(order.id, { at: now, answer });
    if (fault === "refund paid, then an outage") this.#outages.set(order.id, random.between(2, 24));
    if (fault === "refund paid, then an outage" || fault === "refund paid, reply dropped")
      throw new InjectedFault(fault);
    return answer;
  }

  #execute(rail: string, order: RefundOrder, fault: Fault | undefined, visit: Visit): RefundAnswer {
    if (fault === "balance short") return { state: "failed", problem: "balance_insufficient" };
    if (fault === "refund not paid, 500 stored") return SERVER_ERROR;
    const state = fault === "refund left pending" ? "pending" : "paid";
    const refund: Refund = { rail, order, reference: `re_${this.refunds.length + 1}`, state };
    this.refunds.push(refund);
    if (fault?.startsWith("refund paid")) this.#unheard.add(refund);
    const { claim_id, amount, payment } = order;
    const transfer = {
      claim_id,
      payment_id: payment.id,
      amount,
      reference: refund.reference,
      via: "provider",
      waiver: isWaiver(order),
    } as const;
    this.#model.spending.providerPaid(visit, order.order_id, order.id, transfer);
    return fault === "refund paid, 500 stored" ? SERVER_ERROR : answerFor(refund);
  }

  async #lookUp(order: RefundOrder, turns: Turns): ReturnType<Rail["lookUp"]> {
    await this.#reach(order, turns);
    const fault = turns.fault(["look-up dropped", "look-up rate-limited"]);
    if (fault === "look-up dropped") throw new InjectedFault(fault);
    if (fault) return RATE_LIMITED;
    const refund = this.refunds.findLast((it) => it.order.id === order.id);
    if (!refund) return { state: "absent" };
    if (this.#unheard.delete(refund)) this.#scheduler.log.count("provider: look-up found a lost reply");
    return answerFor(refund);
  }
}
