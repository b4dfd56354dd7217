import type { Child } from "hono/jsx";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { OwnOrder } from "../../desk/orders/own-orders.ts";
import type { Task } from "../../domain/claims/by-staff/tasks.ts";
import { type Claim, isCompensation } from "../../domain/claims/claim.ts";
import { showMoney } from "../../domain/money/amounts.ts";
import { orderName } from "../../domain/orders/order.ts";
import { caseWords } from "../../locales/console/cases.ts";
import { CLAIM_KIND, CLAIM_STATUS, ORDER_STATUS } from "../../locales/console/names.ts";
import { TASK, newClaimWords as words } from "../../locales/console/new-claim.ts";
import type { Text } from "../../locales/text.ts";
import type { WebContext } from "../../web/app.tsx";
import { claimPath } from "../claims/form-parts.tsx";
import { show } from "../frame.tsx";
import { Fact, Notice, Tag } from "../parts.tsx";
import { orderPath, useView } from "../view.ts";
import { formPath, type Picks } from "./picks.ts";

/** What the steps of a new claim share. */

/** `begun` names the order, the task, and the order's latest claim when she began. `picks` has those too. */
export type Step = { own: OwnOrder; task: Task; begun: Picks; picks: Picks };

type ChoiceProps = {
  name: string;
  legend: Text;
  options: [value: string, label: Text][];
  value?: string;
  error?: Text;
};

export function Choice({ name, legend, options, value = "", error }: ChoiceProps) {
  const { say } = useView();
  return (
    <fieldset class="choice">
      <legend>{say(legend)}</legend>
      {options.map(([option, label]) => (
        <label class="check">
          <input type="radio" name={name} value={option} checked={option === value} />
          {say(label)}
        </label>
      ))}
      {error && <p class="error">{say(error)}</p>}
    </fieldset>
  );
}

export const InShop = ({ task, value }: { task: Task; value?: string }) => (
  <Choice
    name="done"
    legend={words.inShop}
    value={value}
    options={[
      ["", words.notYet],
      ["1", task === "cancel" ? words.stopped : words.changed],
    ]}
  />
);

const CLAIMS_SHOWN = 5;

function Claims({ claims }: { claims: Claim[] }) {
  const { say, who, ago } = useView();
  return (
    <ul class="list">
      {claims
        .slice(-CLAIMS_SHOWN)
        .toReversed()
        .map((claim) => (
          <li>
            <div class="row">
              <a href={claimPath(claim.id)}>{say(CLAIM_KIND[isCompensation(claim) ? "compensation" : claim.kind])}</a>
              <Tag of={claim.status} names={CLAIM_STATUS} />
              {claim.amount > 0 && <span class="money end">{showMoney(claim.amount, claim.currency)}</span>}
            </div>
            <span class="soft">{`${who(claim.asked.by)} · ${ago(claim.created_at)}`}</span>
          </li>
        ))}
    </ul>
  );
}

function TheOrder({ own: { order, ledger, status, claims } }: Pick<Step, "own">) {
  const { say } = useView();
  const { name, email, phone } = order.customer;
  const money = (minor: number) => <span class="money">{showMoney(minor, order.currency)}</span>;
  return (
    <section class="card">
      <h2>{say(caseWords.theOrder)}</h2>
      <dl class="facts">
        <Fact label={caseWords.shopper}>{name ?? email ?? phone}</Fact>
        <Fact label={words.status}>
          <Tag of={status} names={ORDER_STATUS} />
        </Fact>
        <Fact label={words.paid}>{money(ledger.paid)}</Fact>
        <Fact label={words.left}>{money(ledger.refundable)}</Fact>
      </dl>
      {claims.length > 0 && [<h2>{say(words.earlier)}</h2>, <Claims claims={claims} />]}
    </section>
  );
}

export function showStep(c: WebContext, { own, task }: Step, content: Child, status?: ContentfulStatusCode) {
  const { say } = c.var.view;
  const title = say(words.title(TASK[task], orderName(own.order)));
  const actions = (
    <a class="button quiet" href={orderPath(own.order.id)}>
      {say(words.toOrder)}
    </a>
  );
  return show(c, { section: "orders", title, status, actions }, () => (
    <div class="split new-claim">
      <div>{content}</div>
      <TheOrder own={own} />
    </div>
  ));
}

/** It may be this very claim, made by a colleague or before she pressed Back. Going on is a new beginning. */
export function MadeSince({ claims, picks }: { claims: Claim[]; picks: Picks }) {
  const { say } = useView();
  return (
    <section class="card">
      <Notice>{say(words.madeSince)}</Notice>
      <Claims claims={claims} />
      <div class="actions">
        <a class="button quiet" href={formPath({ ...picks, after: claims.at(-1)?.id })}>
          {say(words.goOn)}
        </a>
      </div>
    </section>
  );
}
