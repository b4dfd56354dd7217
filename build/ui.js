// Bundles the pages' styles and scripts into modules for the Worker.
import { createHash } from "node:crypto";
import { basename, extname, join, relative, sep } from "node:path";
import { build } from "esbuild";
import { ROOT, write } from "./write.js";

const TYPES = {
  ".csv": "text/csv; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
};

const options = {
  absWorkingDir: ROOT,
  entryNames: "[name]",
  outdir: "assets",
  tsconfig: "src/ui/scripts/tsconfig.json",
  bundle: true,
  minify: true,
  format: "esm",
  write: false,
};

const save = (file, source) => write(join(ROOT, "dist", file), source);

const moduleOf = (name, value) => `export const ${name} = ${JSON.stringify(value, null, 2)};\n`;

/** Of the contents alone. Esbuild's own hash takes in where each library lies, which differs between machines. */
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

save("ui.js", moduleOf("BUILT", await assets({ entryPoints: ["src/ui/styles/*.css", "src/ui/scripts/*.ts"] })));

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
save("import-worker.txt", body);
save(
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
save("card.js", moduleOf("CARD", { script: textOf(".js"), style: textOf(".css") }));
