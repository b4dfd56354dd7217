// Bundles the Worker: node build/worker.js [ENTRY FOLDER]. Wrangler runs this itself.
// Its own bundler would make one file, and the runtime would compile every page before it served a tool call.
import "./ui.js";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { ROOT, write } from "./write.js";

const [entry = "src/index.ts", folder = "dist/worker"] = process.argv.slice(2);
const outdir = join(ROOT, folder);

const replace = (filter, contents) => ({
  name: filter.source,
  setup: (it) => it.onLoad({ filter }, () => ({ contents })),
});

const { outputFiles } = await build({
  absWorkingDir: ROOT,
  entryPoints: { index: entry },
  outdir,
  chunkNames: "[name]-[hash].part",
  // Under node_modules esbuild would not read it unasked, and would take Hono's JSX for React's.
  tsconfig: "tsconfig.json",
  bundle: true,
  splitting: true,
  format: "esm",
  conditions: ["workerd", "worker", "browser"],
  external: ["cloudflare:*", "node:*"],
  loader: { ".txt": "copy" },
  // Names are kept, so that a fault's log can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  define: { "process.env.NODE_ENV": '"production"' },
  write: false,
  plugins: [
    // Zod's list of all its languages. The two that we speak are imported by name.
    replace(/zod.v4.locales.index\.js$/, "export {};"),
    replace(/temporal-polyfill.index\.js$/, "export const { Temporal } = globalThis;"),
  ],
});

for (const { path, text } of outputFiles) write(path, text);
// Wrangler uploads every module in the folder.
for (const path of readdirSync(outdir).map((name) => join(outdir, name))) {
  if (/\.(js|txt)$/.test(path) && !outputFiles.some((file) => file.path === path)) rmSync(path, { force: true });
}
