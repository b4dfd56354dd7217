import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { parse } from "smol-toml";
import * as z from "zod";
import { Failure, messageOf } from "../failure.ts";
import { ROOT } from "../wrangler.ts";

const SOURCE = join(ROOT, "src");

const database = z.looseObject({
  database_name: z.string(),
  database_id: z.string().optional(),
  jurisdiction: z.string().optional(),
  migrations_dir: z.string().default("migrations"),
});
export type Database = z.output<typeof database>;

const onQueue = z.tuple([z.looseObject({ queue: z.string() })]);

const configuration = z.looseObject({
  name: z.string(),
  queues: z.object({ producers: onQueue, consumers: onQueue }),
  main: z.string(),
  build: z.looseObject({ command: z.string() }),
  d1_databases: z.tuple([database]),
});

function readConfig(): z.output<typeof configuration> {
  const path = join(ROOT, "wrangler.toml");
  try {
    return configuration.parse(parse(readFileSync(path, "utf8")));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new Failure("unreadable_file", `Cannot use ${path}:\n${cause}`);
  }
}

/** A queue has one consumer, so a second shop in an account needs its own. Unless renamed, it follows the Worker's name. */
function queuesOf({ name, queues: { producers, consumers } }: z.output<typeof configuration>) {
  const named = ([it]: z.output<typeof onQueue>) => [
    { ...it, queue: it.queue === "aftercare-outbox" ? `${name}-outbox` : it.queue },
  ];
  return { producers: named(producers), consumers: named(consumers) };
}

/**
 * Writes the configuration into `folder`, for `wrangler --config`. Wrangler keeps its scratch files beside that file
 * and writes ids into it, and the original may be committed, or under node_modules.
 */
export function copyConfig(folder: string): { path: string; database: Database } {
  const config = readConfig();
  const [database] = config.d1_databases;
  const copy = {
    ...config,
    queues: queuesOf(config),
    main: resolve(ROOT, config.main),
    // An installed package comes built. Wrangler takes `watch_dir` to be relative to the copy, even if it is absolute.
    build: existsSync(SOURCE) ? { ...config.build, cwd: ROOT, watch_dir: relative(folder, SOURCE) } : undefined,
    d1_databases: [{ ...database, migrations_dir: resolve(ROOT, database.migrations_dir) }],
  };
  const path = join(folder, "wrangler.json");
  writeFileSync(path, JSON.stringify(copy, null, 2));
  return { path, database };
}
