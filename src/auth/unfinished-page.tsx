import { NEW_SHOP } from "../domain/policy/policy.ts";
import { setupWords as words } from "../locales/pages.ts";
import { Sheet } from "../ui/page.tsx";
import { headersFor } from "../web/headers.ts";
import type { Step } from "./missing-steps.ts";

const COMMANDS: Record<Step, string> = {
  noAdminKey: "openssl rand -hex 32\nnpx wrangler secret put ADMIN_KEY",
  notMigrated: "npx wrangler d1 migrations apply DB --remote",
};

/** Names what is missing. The shop has no language yet. */
export async function unfinishedPage(steps: Step[]): Promise<Response> {
  const page = (
    <Sheet shop={NEW_SHOP.policy} title={words.unfinished.en}>
      {steps.map((step) => (
        <>
          <p>{words[step].en}</p>
          <p lang="zh-CN">{words[step]["zh-CN"]}</p>
          <pre>{COMMANDS[step]}</pre>
        </>
      ))}
    </Sheet>
  );
  return new Response(await page.toString(), {
    status: 503,
    headers: { ...headersFor("page"), "content-type": "text/html; charset=utf-8" },
  });
}
