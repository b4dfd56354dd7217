import { Hono } from "hono";
import * as z from "zod";
import { asRefusal } from "../../desk/faults.ts";
import { finishImport, importFinish, importOrders, importStart, pastImports, startImport } from "../../desk/imports.ts";
import { parseBody } from "../../domain/input/json.ts";
import { readInput } from "../../domain/input/read-input.ts";
import { importPageWords as words } from "../../locales/console/import.ts";
import { importAssets } from "../../ui/assets.ts";
import { httpStatus, type Web, type WebContext } from "../../web/app.tsx";
import { needs, show } from "../frame.tsx";
import { Empty, Notice } from "../parts.tsx";
import { useView } from "../view.ts";

type Past = Awaited<ReturnType<typeof pastImports>>["imports"];

function History({ imports }: { imports: Past }) {
  const { say, time, who } = useView();
  return (
    <section class="card outdated-by-saving">
      <h2>{say(words.earlier)}</h2>
      <ul class="list">
        {imports.map(({ at, by, orders, result }) => (
          <li>
            <div class="row">
              <strong>{time(at)}</strong>
              <span class={`tag end ${result ? "good" : "warn"}`}>
                {say(result ? words.finished : words.unfinished)}
              </span>
            </div>
            <p>{say(result ? words.outcome(result) : words.orders(orders))}</p>
            <p class="soft">{who(by)}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Sources({ template }: { template: string }) {
  const { say } = useView();
  return (
    <section class="card before-files">
      <h2>{say(words.whichFile)}</h2>
      <ul class="list">
        {words.sources.map(([source, how]) => (
          <li>
            <strong>{say(source)}</strong>
            <p class="soft">{say(how)}</p>
          </li>
        ))}
      </ul>
      <a class="button quiet" href={template} download={say(words.templateFile)}>
        {say(words.template)}
      </a>
    </section>
  );
}

/** The script's calls are forms with one field of JSON, so that they pass the same check of their origin as any post. */
async function sent<S extends z.ZodType>(c: WebContext, schema: S): Promise<z.output<S>> {
  const form = await c.req.formData().catch(() => undefined);
  return readInput(schema, parseBody(String(form?.get("json"))));
}

const batch = z.object({ orders: z.array(z.unknown()).max(100) });

const calls = new Hono<Web>()
  .post("*", needs("import_orders"))
  .post("/start", async (c) => {
    await startImport(c.var.desk, c.var.caller, await sent(c, importStart));
    return c.json({});
  })
  .post("/orders", async (c) => c.json(await importOrders(c.var.desk, c.var.caller, (await sent(c, batch)).orders)))
  .post("/finish", async (c) => {
    await finishImport(c.var.desk, c.var.caller, await sent(c, importFinish));
    return c.json({});
  })
  .onError((error, c) => {
    const refusal = asRefusal(error, "console");
    return c.json({ message: c.var.view.explain(refusal) }, httpStatus(refusal));
  });

export const importing = new Hono<Web>()
  .get("/", async (c) => {
    const { desk, view } = c.var;
    const { say, can, who, ago, locale } = view;
    if (!can("import_orders"))
      return show(c, { section: "import" }, () => <Empty text={words.ownersOnly} icon="import" />);
    const [{ imports, memory }, assets] = await Promise.all([pastImports(desk), importAssets()]);
    const { currency, time_zone } = view.policy;
    const settings = { worker: assets["worker.js"].path, memory, shop: { currency, time_zone } };
    const [last] = imports;
    return show(c, { section: "import" }, () => (
      <div class="import">
        {last && !last.result && (
          <div class="outdated-by-saving">
            <Notice>{say(words.cutShort(last.orders, who(last.by), ago(last.at)))}</Notice>
          </div>
        )}
        <noscript>
          <Notice tone="bad">{say(words.needsScripts)}</Notice>
        </noscript>
        <div id="import" data-settings={JSON.stringify(settings)} />
        <script type="module" src={assets["page.js"].path} />
        <Sources template={assets[locale === "en" ? "orders.csv" : "orders.zh.csv"].path} />
        {last && <History imports={imports} />}
      </div>
    ));
  })
  .route("/", calls);
