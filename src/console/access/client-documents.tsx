import { setTakesDocuments } from "../../desk/access/client-documents.ts";
import { documentSwitchWords as words } from "../../locales/console/access.ts";
import { formOf, type WebContext } from "../../web/app.tsx";
import { PostButton } from "../parts.tsx";
import { backTo } from "../posts.ts";
import { useView } from "../view.ts";
import { ACCESS } from "./credentials.tsx";

export function ClientDocuments({ on }: { on: boolean }) {
  const { say, can } = useView();
  return (
    <section class="card">
      <h2>{say(words.title)}</h2>
      <p class="soft">{say(on ? words.areOn : words.areOff)}</p>
      {can("manage_access") && (
        <PostButton
          to={`${ACCESS}/documents`}
          values={{ to: on ? "off" : "on" }}
          label={on ? words.turnOff : words.turnOn}
          look="quiet"
        />
      )}
    </section>
  );
}

export async function switchDocuments(c: WebContext) {
  const on = (await formOf(c)).to !== "off";
  await setTakesDocuments(c.var.desk, c.var.caller, on);
  return backTo(c, ACCESS, on ? words.turnedOn : words.turnedOff);
}
