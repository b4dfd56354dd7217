// Which folder of src/ may import which. docs/architecture.md says what each is for.

/** From the top down: each may import those after it. */
const LAYERS = [
  "chat",
  "mcp",
  "api",
  "console",
  "portal",
  "auth",
  "web",
  "ui",
  "desk",
  "store",
  "connectors",
  "assistant",
  "importers",
  "domain",
  "locales",
];
const ENTRANCES = LAYERS.slice(0, LAYERS.indexOf("desk"));

const inside = (...folders) => `^src/(${folders.join("|")})/`;
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

export default {
  forbidden: [
    ...LAYERS.map((layer, at) =>
      forbid("imports-point-down", { path: inside(layer) }, { path: "^src/", pathNot: inside(...LAYERS.slice(at)) }),
    ),
    forbid("every-folder-is-a-layer", { path: "^src/" }, { path: "^src/[^/]+/", pathNot: inside("cli", ...LAYERS) }),
    forbid("entrances-call-the-desk-not-the-store", { path: inside(...ENTRANCES) }, { path: inside("store") }),
    forbid(
      "the-cli-reaches-the-server-over-http",
      { path: inside("cli") },
      { path: "^src/", pathNot: inside("cli", "assistant", "importers", "domain", "locales") },
    ),
    forbid("a-tool-call-does-not-load-the-card", { path: "^src/" }, { path: "built-card|^dist/card", dynamic: false }),
    forbid(
      "only-the-import-loads-its-scripts",
      { path: "^src/" },
      { path: "built-import|^dist/import", dynamic: false },
    ),
    forbid("browsers-have-no-node", { path: inside("importers", "domain", "locales") }, { dependencyTypes: ["core"] }),
    forbid("the-model-is-independent", { path: "^eval/simulation/model/" }, { path: "^src/", reachable: true }),
  ],
  options: {
    // An import of types alone counts too.
    tsPreCompilationDeps: true,
    doNotFollow: { path: "^(node_modules|dist)/" },
  },
};
