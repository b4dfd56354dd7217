import crypto from "node:crypto";
import { syncBuiltinESMExports } from "node:module";
import { mock } from "node:test";
import { close } from "./closing.ts";
import { type Findings, Log } from "./log.ts";
import { type Mix, mixFor, runSweep, takeMessage } from "./mix.ts";
import { importCatalogue, placeOrder } from "./operations/imports.ts";
import { restore, setPolicy } from "./operations/owner.ts";
import { Random } from "./random.ts";
import { InjectedFault } from "./scheduler.ts";
import { QueueDown } from "./stand-ins/queue.ts";
import { DAY, dayOf, HOUR, MINUTE, SECOND } from "./units.ts";
import { World } from "./world.ts";

/** One shop's run, which depends on nothing but its seed. */

export type ShopRun = { shop: number; seed: number; operations: number };

const MOST_AT_ONCE = 8;

const JUMPS: [weight: number, most: number][] = [
  [3, 20 * SECOND],
  [3, 3 * MINUTE],
  [6, 3 * HOUR],
  [1, 3 * DAY],
];

/** A request may outlive its lease by minutes. None lasts hours, or spans midnight, when its day would be in doubt. */
async function jump({ random, scheduler }: World): Promise<void> {
  const length = random.between(SECOND, random.weighted(JUMPS));
  if (length > 3 * MINUTE || dayOf(scheduler.now + length) !== dayOf(scheduler.now)) await scheduler.runUntil(0);
  await scheduler.advance(length);
}

/** They are not counted as operations. */
async function takeMessages(world: World): Promise<void> {
  for (let taken = takeMessage(world); taken; taken = takeMessage(world)) {
    world.start(taken);
    await world.scheduler.runUntil(MOST_AT_ONCE);
  }
}

/** Says whether a request was sent. When the clock jumps, the queue delivers what has fallen due, and the cron fires. */
async function operate(world: World, mix: Mix): Promise<boolean> {
  const operation = world.random.weighted(mix);
  if (operation === "restore") {
    await restore(world);
    return false;
  }
  if (operation === "clock") {
    await jump(world);
    await takeMessages(world);
    world.start(runSweep());
    return true;
  }
  const request = operation(world);
  if (!request) return false;
  world.start(request);
  await world.scheduler.runUntil(world.random.between(2, MOST_AT_ONCE));
  return true;
}

async function run(world: World, operations: number): Promise<void> {
  const { findings } = world.log;
  const mix = mixFor(world.random);
  await world.runAlone(setPolicy(world));
  await world.runAlone(importCatalogue());
  for (let placed = 0; placed < 4; placed++) await world.runAlone(placeOrder(world));
  world.scheduler.faulty = true;
  while (findings.operations < operations) if (await operate(world, mix)) findings.operations++;
  await close(world);
}

/** The outbox and the sweep log what they catch. Only an injected fault may be among it. */
function checkLogged(log: Log, line: string): void {
  const { name, during, at } = JSON.parse(line) as { name: string; during: string; at?: string[] };
  if (name !== InjectedFault.name && !(name === QueueDown.name && during === "queue"))
    log.violation("unexpected error", `${name} in the ${during.split(" ")[0]}, ${at?.slice(0, 3).join(" ")}`);
}

/** The desk takes some rows in the order of their ids, so those follow the seed too. */
function seedIds(random: Random): void {
  const randomBytes = (length: number) => Uint8Array.from({ length }, () => random.between(0, 255));
  Object.assign(crypto, { randomBytes });
  syncBuiltinESMExports();
}

export async function simulate({ shop, seed, operations }: ShopRun): Promise<Findings> {
  seedIds(new Random(~seed));
  const log = new Log(shop);
  const world = new World(new Random(seed), log);
  const { error } = console;
  console.error = (line: string) => checkLogged(log, line);
  mock.timers.enable({ apis: ["setTimeout"] });
  try {
    await run(world, operations);
    return log.findings;
  } catch (cause) {
    throw new Error(`The simulation itself failed, in shop ${shop}`, { cause });
  } finally {
    mock.timers.reset();
    console.error = error;
    world.close();
  }
}
