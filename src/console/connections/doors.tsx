import { connectionWords as words } from "../../locales/console/connections.ts";
import type { Text } from "../../locales/text.ts";
import { Copyable } from "../parts.tsx";
import { useView } from "../view.ts";

/** The addresses that an owner copies elsewhere: into her site, and into an assistant's settings. */

export function ShoppersDoors({ origin }: { origin: string }) {
  const { say, policy } = useView();
  return (
    <ul class="card list">
      <li>
        <h3>{say(words.portal)}</h3>
        <p class="soft">{say(words.portalHow)}</p>
        <Copyable text={`${origin}/returns`} />
      </li>
      <li>
        <h3>{say(words.widget)}</h3>
        <p class="soft">
          {say(words.widgetHow)}{" "}
          {policy.sites.length > 0 ? (
            say(words.widgetSites(policy.sites.join(", ")))
          ) : (
            <a href="/console/policy#sites">{say(words.noSites)}</a>
          )}
        </p>
        <Copyable text={`<script src="${origin}/widget.js" async></script>`} />
      </li>
    </ul>
  );
}

const hostSettings = (url: string): [host: string, how: Text, text: string][] => [
  ["Claude", words.claude, url],
  ["ChatGPT", words.chatgpt, url],
  ["Claude Code", words.claudeCode, `claude mcp add --transport http aftercare ${url}`],
  ["Cursor", words.cursor, JSON.stringify({ mcpServers: { aftercare: { url } } }, null, 2)],
  ["Dify, n8n", words.dify, `${url}\nAuthorization: Bearer KEY`],
];

export function Hosts({ origin }: { origin: string }) {
  const { say } = useView();
  return (
    <ul class="card list">
      {hostSettings(`${origin}/mcp`).map(([host, how, text]) => (
        <li>
          <h3>{host}</h3>
          <p class="soft">{say(how)}</p>
          <Copyable text={text} />
        </li>
      ))}
    </ul>
  );
}
