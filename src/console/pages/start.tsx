import { Hono } from "hono";
import type { Child } from "hono/jsx";
import { readChecklist } from "../../desk/checklist.ts";
import { changePolicy } from "../../desk/policy/edit-policy.ts";
import { frameWords } from "../../locales/console/frame.ts";
import { startWords as words } from "../../locales/console/start.ts";
import type { Text } from "../../locales/text.ts";
import type { Web } from "../../web/app.tsx";
import { needs, show } from "../frame.tsx";
import { Icon } from "../icons.tsx";
import { PostButton } from "../parts.tsx";
import { backTo } from "../posts.ts";
import { useView } from "../view.ts";

type Done = Awaited<ReturnType<typeof readChecklist>>;

function Step({ done, title, how, children }: { done: boolean; title: Text; how: Text; children: Child }) {
  const { say } = useView();
  return (
    <li class={done ? "step done" : "step"}>
      <span class="tick">{done && <Icon name="check" />}</span>
      <div>
        <h3>{say(title)}</h3>
        <span class="unseen">{say(done ? words.done : words.toDo)}</span>
        {!done && [<p class="soft">{say(how)}</p>, <div class="row">{children}</div>]}
      </div>
    </li>
  );
}

const Go = ({ to, label }: { to: string; label: Text }) => (
  <a class="button quiet" href={`/console/${to}`}>
    {useView().say(label)}
  </a>
);

function Checklist(done: Done) {
  const { say, can, policy } = useView();
  const steps = Object.values(done);
  const finished = steps.filter(Boolean).length;
  const defaults = words.policyHow(policy.currency, policy.time_zone, policy.return_window_days);
  return (
    <div class="checklist">
      <label class="soft">
        {say(words.progress(finished, steps.length))}
        <progress value={finished} max={steps.length} />
      </label>
      <h2>{say(words.first)}</h2>
      <ol class="card list">
        <Step done={done.policy} title={words.policy} how={defaults}>
          <Go to="policy" label={words.changePolicy} />
          {can("change_policy") && <PostButton to="/console/start/policy" label={words.keepPolicy} look="quiet" />}
        </Step>
        <Step done={done.orders} title={words.orders} how={words.ordersHow}>
          <Go to="import" label={words.importFile} />
          <Go to="connections#shops" label={words.connectShop} />
        </Step>
        <Step done={done.refund} title={words.refund} how={words.refundHow}>
          <Go to="orders" label={words.findOrder} />
        </Step>
      </ol>
      <h2>{say(words.then)}</h2>
      <ol class="card list">
        <Step done={done.sender} title={words.sender} how={words.senderHow}>
          <Go to="connections#senders" label={words.choose} />
        </Step>
        <Step done={done.payments} title={words.payments} how={words.paymentsHow}>
          <Go to="connections#rails" label={words.choose} />
        </Step>
        <Step done={done.assistant} title={words.assistant} how={words.assistantHow}>
          <Go to="connections#assistants" label={words.seeHosts} />
        </Step>
        <Step done={done.limits} title={words.limits} how={words.limitsHow}>
          <Go to="policy#instant_refund_limit" label={words.setLimits} />
        </Step>
      </ol>
    </div>
  );
}

export const start = new Hono<Web>()
  .get("/", async (c) => {
    const done = await readChecklist(c.var.desk);
    return show(c, { section: "start" }, () => <Checklist {...done} />);
  })
  .post("/policy", needs("change_policy"), async (c) => {
    await changePolicy(c.var.desk, c.var.caller, {});
    return backTo(c, "/console/start", frameWords.saved);
  });
