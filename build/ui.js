// Bundles the pages' styles and scripts into modules for the Worker. Wrangler and the tests run this themselves.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const TYPES = {
  ".csv": "text/csv; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
};

const options = {
  absWorkingDir: ROOT,
  entryNames: "[name]",
  outdir: "assets",
  // Esbuild would otherwise read it in a clone and not under node_modules, and the two would differ.
  tsconfig: "src/ui/scripts/tsconfig.json",
  bundle: true,
  minify: true,
  format: "esm",
  write: false,
};

function write(file, source) {
  const target = join(ROOT, "dist", file);
  // An installed package may be read-only, and in a clone several servers may be reading the file.
  if (existsSync(target) && readFileSync(target, "utf8") === source) return;
  const draft = `${target}.${process.pid}`;
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(draft, source);
  renameSync(draft, target);
}

const moduleOf = (name, value) => `export const ${name} = ${JSON.stringify(value, null, 2)};\n`;

/** Of the contents alone. Esbuild's own hash takes in where each library lies, which differs once this is installed. */
const hashOf = (contents) => createHash("sha256").update(contents).digest("hex").slice(0, 8);

/** Each file by its name, with an address that changes whenever it does. */
async function assets(more) {
  const { outputFiles } = await build({ ...options, ...more });
  return Object.fromEntries(
    outputFiles.map(({ path, contents }) => [
      basename(path),
      {
        path: `/${relative(ROOT, path).replaceAll(sep, "/")}`.replace(/\.\w+$/, `.${hashOf(contents)}$&`),
        type: TYPES[extname(path)],
        body: Buffer.from(contents).toString(),
      },
    ]),
  );
}

write("ui.js", moduleOf("BUILT", await assets({ entryPoints: ["src/ui/styles/*.css", "src/ui/scripts/*.ts"] })));

// The import page's files are large, and have a module that is loaded only for them.
const importing = await assets({
  outdir: "assets/import",
  entryPoints: {
    page: "src/ui/scripts/import/page.tsx",
    worker: "src/ui/scripts/import/worker/main.ts",
    orders: "docs/templates/orders.csv",
    "orders.zh": "docs/templates/orders.zh.csv",
  },
  loader: { ".csv": "copy" },
});
// Wrangler uploads a text file apart from the code, so the Worker does not parse this megabyte as it starts.
const { body, ...worker } = importing["worker.js"];
write("import-worker.txt", body);
write(
  "import.js",
  `import body from "./import-worker.txt";
${moduleOf("IMPORT", { ...importing, "worker.js": worker })}IMPORT["worker.js"].body = body;
`,
);

// The hosts' card has a module of its own, which is loaded only when a host asks for it.
const card = await build({
  ...options,
  entryPoints: ["src/ui/scripts/card/main.ts", "src/ui/styles/card/card.css"],
  charset: "utf8",
});
const textOf = (ending) => card.outputFiles.find(({ path }) => path.endsWith(ending)).text;
write("card.js", moduleOf("CARD", { script: textOf(".js"), style: textOf(".css") }));
