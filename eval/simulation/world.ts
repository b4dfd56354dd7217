import type { Notice } from "../../src/connectors/connector.ts";
import type { Desk } from "../../src/desk/desk.ts";
import { withQueue } from "../../src/desk/outbox/queue.ts";
import type { Caller } from "../../src/domain/people/caller.ts";
import type { PolicyBook } from "../../src/domain/policy/policy.ts";
import { Refusal } from "../../src/domain/refusal.ts";
import type { Watched } from "../../src/store/outbox/wakes.ts";
import { readPublished } from "../../src/store/policy/documents.ts";
import type { Log } from "./log.ts";
import type { Intent, Visit, Write } from "./model/facts.ts";
import { type Backup, Model } from "./model/model.ts";
import type { Asking } from "./operations/claims.ts";
import type { Random } from "./random.ts";
import { InjectedFault, Scheduler, Turns } from "./scheduler.ts";
import { type Order, PROVIDER_RAILS, type Statement } from "./shop.ts";
import { CARRIER, LabelCarrier } from "./stand-ins/carrier.ts";
import { Database } from "./stand-ins/d1.ts";
import { JournalObject } from "./stand-ins/journal.ts";
import { kvBinding } from "./stand-ins/kv.ts";
import { WakeQueue } from "./stand-ins/queue.ts";
import { PaymentProvider } from "./stand-ins/rail.ts";
import { Senders, shopSystem } from "./stand-ins/recipients.ts";

export const STAFF: Caller = { id: "key_staff", name: "Assistant", kind: "assistant", scopes: ["read", "write"] };
export const ADMIN: Caller = { id: "key_admin", name: "Owner", kind: "program", scopes: ["read", "write"] };
export const OWNER: Caller = { id: "web_owner", name: "console", kind: "owner", scopes: ["read", "write"] };

export type Request<Answer = unknown> = {
  intent: Intent;
  run(desk: Desk): Promise<Answer>;
  /** Only if the answer reached the caller. */
  answered?(answer: Answer): void;
  refused?(code: string): void;
  ended?(): void;
};

/** A provider sends a notice until it is acknowledged, and sometimes after. */
export type Posted = { from: string; notice: Notice; heard: boolean; says: Pick<Intent, "report" | "scan"> };

/** One shop, with its own database and providers. */
export class World {
  readonly random: Random;
  readonly log: Log;
  readonly scheduler: Scheduler;
  readonly model: Model;
  readonly database: Database;
  readonly journal = new JournalObject();
  readonly queue: WakeQueue;
  readonly provider: PaymentProvider;
  readonly senders: Senders;
  readonly carrier: LabelCarrier;
  readonly orders: Order[] = [];
  readonly statements: Statement[] = [];
  readonly asked: Asking[] = [];
  readonly notices: Posted[] = [];
  switchingPause = false;
  backup: { at: number; model: Backup } | undefined;
  readonly #kv = new Map<string, string>();
  readonly #books = new Map<string | undefined, PolicyBook>();

  constructor(random: Random, log: Log) {
    this.random = random;
    this.log = log;
    this.scheduler = new Scheduler(random, log);
    this.model = new Model(this.scheduler, log);
    this.database = new Database(log);
    this.queue = new WakeQueue(this.scheduler);
    this.provider = new PaymentProvider(this.scheduler, this.model);
    this.carrier = new LabelCarrier(this.scheduler, this.model);
    this.senders = new Senders(this.scheduler);
  }

  /** Few enough that requests collide. */
  busyOrder(): Order {
    return this.random.pick(this.orders.slice(-4));
  }

  /** Most often one that is busy, or was a moment ago. */
  recentOrder(): Order {
    return this.random.pick(this.orders.slice(this.random.pick([-4, -4, -8, -8, 0])));
  }

  /** Starts a request, which goes on as the scheduler gives it turns. */
  start(request: Request): void {
    this.scheduler.running++;
    void this.#serve(request).finally(() => this.scheduler.running--);
  }

  async runAlone(request: Request): Promise<void> {
    this.start(request);
    await this.scheduler.runUntil(0);
  }

  close(): void {
    this.database.close();
    this.journal.close();
  }

  async #serve({ intent, run, answered, refused, ended }: Request): Promise<void> {
    const turns = new Turns(this.scheduler);
    const background: Promise<unknown>[] = [];
    const began = this.scheduler.turn;
    const kv = kvBinding(this.#kv, turns);
    const book = await this.#book(kv);
    const visit: Visit = { intent, began, book, attempts: new Map(), shipped: new Map() };
    const failed = (error: unknown) => this.#failed(visit, error, refused);
    const later = (work: Promise<unknown>) => background.push(work.catch(failed));
    const invocation = { later, now: () => this.scheduler.now };
    const db = this.database.binding(turns, (writes) => this.#committed(visit, writes));
    const desk = {
      ...withQueue(db, this.queue.binding(turns), invocation),
      ...invocation,
      ...this.#outside(visit, turns),
      kv,
      photos: kvBinding(new Map(), turns),
      book,
    };
    await run(desk).then((answer) => {
      if (turns.dead) return;
      this.model.answered(visit);
      answered?.(answer);
    }, failed);
    for (const work of background) await work;
    ended?.();
    if (turns.faulted) this.log.findings.faults++;
    else if (intent.name === "sweep") this.model.memory.swept(visit);
    visit.missedJournal ||= turns.dead || turns.lostTrack;
  }

  /** Each version is parsed once, as in an isolate. */
  async #book(kv: KVNamespace): Promise<PolicyBook> {
    const text = this.#kv.get("policy");
    const book = this.#books.get(text) ?? (await readPublished(kv, "policy")).doc;
    this.#books.set(text, book);
    return book;
  }

  #failed(visit: Visit, error: unknown, refused: Request["refused"]): void {
    if (error instanceof Refusal) {
      this.log.count(`refused: ${error.code}`);
      refused?.(error.code);
      this.model.refused(visit, error.code);
    } else if (!(error instanceof InjectedFault)) {
      this.log.violation("unexpected error", `${visit.intent.name}: ${(error as Error).stack}`);
    }
  }

  #outside(visit: Visit, turns: Turns): Omit<Desk, "kv" | "photos" | "book" | "later" | "now" | keyof Watched> {
    const { scheduler } = this;
    return {
      journal: this.journal.binding(turns, visit),
      secret: "simulation",
      sandbox: false,
      origin: undefined,
      providers: [],
      connectors: {
        rails: Object.fromEntries(PROVIDER_RAILS.map((name) => [name, this.provider.rail(name, turns, visit)])),
        senders: this.senders.routes(turns),
        shops: { webhook: shopSystem(scheduler, this.model, turns, visit) },
        carriers: { [CARRIER]: this.carrier.connector(turns, visit) },
        listeners: {},
      },
      eraseChat: async () => {},
      jitter: (most) => scheduler.wait(most),
    };
  }

  /** The desk would take an error of the model's for one of the database's, and try again. */
  #committed(visit: Visit, writes: Write[]): void {
    try {
      this.model.committed(visit, writes);
    } catch (error) {
      this.log.violation("the model cannot follow", `${visit.intent.name}: ${(error as Error).stack}`);
    }
  }
}

/** Gives the request to send next, or nothing if there is nothing for it to act on. */
export type Operation = (world: World) => Request | undefined;

/** Keeps the type of a request's answer between `run` and `answered`. */
export const request = <Answer>(made: Request<Answer>): Request => made;
