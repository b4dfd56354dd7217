import { parse } from "node:path";
import { experimental_readRawConfig } from "wrangler";

/** The project's configuration for a test's or a benchmark's own Worker, which is then built as the real one is. */
export function configFor(entry: string) {
  const { rawConfig } = experimental_readRawConfig({ config: "wrangler.toml" });
  const folder = `.wrangler/built/${parse(entry).name}`;
  return { ...rawConfig, main: `${folder}/index.js`, build: { command: `node build/worker.js ${entry} ${folder}` } };
}
