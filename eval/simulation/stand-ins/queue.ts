import type { Wake } from "../../../src/store/outbox/wakes.ts";
import type { Scheduler, Turns } from "../scheduler.ts";
import { MINUTE, SECOND } from "../units.ts";

/** A queue that promises even less than Cloudflare's: it loses, repeats, delays and reorders messages. */

/** Unlike other faults, it must never reach a caller. */
export class QueueDown extends Error {
  override name = "QueueDown";
}

const FAULTS = ["queue send failed", "queue message lost", "queue message repeated", "queue message delayed"] as const;
const FAULTS_A_MESSAGE = 0.3;

export class WakeQueue {
  #held: { wake: Wake; comes: number }[] = [];
  readonly #scheduler: Scheduler;

  constructor(scheduler: Scheduler) {
    this.#scheduler = scheduler;
  }

  binding(turns: Turns): Pick<Queue<Wake>, "sendBatch"> {
    const sendBatch = async (messages: Iterable<MessageSendRequest<Wake>>) => {
      await turns.next();
      for (const { body, delaySeconds = 0 } of messages) this.#take(body, this.#scheduler.now + delaySeconds * SECOND);
    };
    return { sendBatch } as unknown as Queue<Wake>;
  }

  /** When the next message comes, if there is one. */
  next(): number | undefined {
    return this.#held[0]?.comes;
  }

  /** Gives one of the messages whose time has come. */
  deliver(): Wake | undefined {
    const { now, faulty, random, log } = this.#scheduler;
    const due = this.#held.findLastIndex(({ comes }) => comes <= now) + 1;
    if (due === 0) return undefined;
    const place = faulty && random.chance(FAULTS_A_MESSAGE) ? random.between(0, due - 1) : 0;
    if (place > 0) log.count("fault: queue message reordered");
    log.count("queue: message delivered");
    return this.#held.splice(place, 1)[0]?.wake;
  }

  #take(wake: Wake, time: number): void {
    const { faulty, random, log } = this.#scheduler;
    const fault = faulty && random.chance(FAULTS_A_MESSAGE) ? random.pick(FAULTS) : undefined;
    if (fault) log.count(`fault: ${fault}`);
    if (fault === "queue send failed") throw new QueueDown(fault);
    if (fault === "queue message lost") return;
    const late = () => time + random.between(0, 10 * MINUTE);
    this.#held.push({ wake, comes: fault === "queue message delayed" ? late() : time });
    if (fault === "queue message repeated") this.#held.push({ wake, comes: random.pick([time, late()]) });
    this.#held.sort((a, b) => a.comes - b.comes);
  }
}
