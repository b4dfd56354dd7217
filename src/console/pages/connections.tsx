import { Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { isReady, listProviders, openProvider, type ProviderView } from "../../desk/providers/list-providers.ts";
import { viewShops } from "../../desk/providers/status.ts";
import { testCredentials, testMessage } from "../../desk/providers/test-provider.ts";
import { PROVIDER_KIND, connectionWords as words } from "../../locales/console/connections.ts";
import { PROVIDERS, providerTitle } from "../../locales/console/providers.ts";
import { formOf, httpStatus, typedContact, type Web, type WebContext } from "../../web/app.tsx";
import { Hosts, ShoppersDoors } from "../connections/doors.tsx";
import { providerPath } from "../connections/notices.tsx";
import { Settings, Standing, Test, type Typed, WebhookAddress, WhereTheyGo } from "../connections/provider.tsx";
import { ShopSync } from "../connections/shop-sync.tsx";
import { needs, refusalOf, show } from "../frame.tsx";
import { backTo } from "../posts.ts";
import { useView } from "../view.ts";

function Purpose({ name }: { name: string }) {
  const purpose = PROVIDERS[name]?.purpose;
  return <p class="soft">{purpose && useView().say(purpose)}</p>;
}

const Tile = ({ name, standing }: ProviderView) => (
  <li>
    <a class="card" href={providerPath(name)}>
      <div class="row">
        <strong>{useView().say(providerTitle(name))}</strong>
        <Standing standing={standing} />
      </div>
      <Purpose name={name} />
    </a>
  </li>
);

async function showProvider(c: WebContext, typed: Typed = {}, status?: ContentfulStatusCode) {
  const { desk, view } = c.var;
  const { origin } = new URL(c.req.url);
  const [provider, shops] = await Promise.all([openProvider(desk, c.req.param("name") ?? ""), viewShops(desk)]);
  const { name } = provider;
  const shop = shops.find((it) => it.name === name);
  const actions = <a href="/console/connections">{view.say(words.all)}</a>;
  return show(c, { section: "connections", title: view.say(providerTitle(name)), status, actions }, () => (
    <div class="provider">
      <div class="row">
        <Standing standing={provider.standing} />
        <Purpose name={name} />
      </div>
      {(isReady(provider) || provider.standing === "failing" || provider.test) && (
        <Test provider={provider} typed={typed} />
      )}
      {shop && <ShopSync {...shop} />}
      <Settings {...provider} />
      <WebhookAddress name={name} origin={origin} />
      <WhereTheyGo origin={origin} />
    </div>
  ));
}

export const connections = new Hono<Web>()
  .get("/", async (c) => {
    const { say } = c.var.view;
    const { origin } = new URL(c.req.url);
    const providers = await listProviders(c.var.desk);
    return show(c, { section: "connections" }, () => (
      <div class="split">
        <div>
          {Object.entries(PROVIDER_KIND).map(([kind, title]) => [
            <h2 id={kind}>{say(title)}</h2>,
            <ul class="tiles">{providers.map((it) => it.kind === kind && <Tile {...it} />)}</ul>,
          ])}
        </div>
        <div>
          <h2>{say(words.forShoppers)}</h2>
          <ShoppersDoors origin={origin} />
          <h2 id="assistants">{say(words.assistants)}</h2>
          <Hosts origin={origin} />
        </div>
      </div>
    ));
  })
  .get("/:name", (c) => showProvider(c))
  .post("/:name/test", needs("test_providers"), async (c) => {
    await testCredentials(c.var.desk, c.var.caller, c.req.param("name"));
    return backTo(c, providerPath(c.req.param("name")));
  })
  .post("/:name/message", needs("test_providers"), async (c) => {
    const { desk, caller, view } = c.var;
    const name = c.req.param("name");
    const { to = "" } = await formOf(c);
    const send = async () => testMessage(desk, caller, name, typedContact(desk, to));
    const refusal = await refusalOf(send());
    if (!refusal) return backTo(c, providerPath(name));
    return showProvider(c, { value: to, error: view.explain(refusal) }, httpStatus(refusal));
  });
