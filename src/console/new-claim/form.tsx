import type { ContentfulStatusCode } from "hono/utils/http-status";
import { shopStopsOrders } from "../../desk/claims/start-claim.ts";
import { variantsOn } from "../../desk/claims/ways.ts";
import { GOODS_CHOICES } from "../../domain/claims/by-staff/choices.ts";
import { tasksOn, unitsFor } from "../../domain/claims/by-staff/tasks.ts";
import { canTakeCredit, choiceOf } from "../../domain/claims/payment-method.ts";
import type { Address } from "../../domain/input/fields.ts";
import { Refusal } from "../../domain/refusal.ts";
import { caseWords } from "../../locales/console/cases.ts";
import { REASON } from "../../locales/console/names.ts";
import { GOODS, nextWords, TASK, newClaimWords as words } from "../../locales/console/new-claim.ts";
import { askingWords } from "../../locales/portal/asking.ts";
import { why } from "../../locales/refusals.ts";
import { RULES } from "../../locales/rules.ts";
import { capitalized, sentences, type Text } from "../../locales/text.ts";
import { AddressFields } from "../../ui/address-fields.tsx";
import { Field, Select } from "../../ui/fields.tsx";
import type { WebContext } from "../../web/app.tsx";
import { Hidden, Notice } from "../parts.tsx";
import { draft } from "../posts.ts";
import { useView } from "../view.ts";
import { Items } from "./items.tsx";
import {
  addressPath,
  type Errors,
  formPath,
  isSwap,
  KIND_OF,
  linesFor,
  MOST_SWAPS,
  type Picks,
  quantityIn,
  reasonsFor,
  takesShipped,
} from "./picks.ts";
import { Choice, InShop, type Step, showStep } from "./steps.tsx";

/** The first step: what the claim is for. */

/** What is wrong with a form that has come back. An address comes back with what was `typed`, and its `faults`. */
export type Trouble = {
  status?: ContentfulStatusCode;
  problem?: Text;
  errors?: Errors;
  typed?: Picks & Address;
  faults?: unknown[];
};

type Shown = Step & Trouble & { shopStops: boolean };

/** What a form starts with. */
function usualPicks({ own, task }: Step): Picks {
  const [first, ...others] = linesFor(task, own.ledger.lines);
  const isOnly = !!first && others.length === 0 && unitsFor(task, first) === 1;
  return {
    all: task === "cancel" || (isOnly && task !== "compensate") ? "1" : undefined,
    goods: task === "refund" ? "kept" : "on_receipt",
    reason: task === "compensate" ? "goodwill" : undefined,
  };
}

function Details({ own, task, picks, errors, shopStops }: Shown) {
  const { say, caller } = useView();
  const error = (name: string) => errors?.[name] && say(errors[name]);
  const reasons = reasonsFor(task).map((reason): [string, string] => [reason, say(REASON[reason])]);
  return (
    <div class="card">
      <div class="fields">
        {task === "compensate" && (
          <Field
            name="amount"
            label={say(words.amount(own.order.currency))}
            value={picks.amount}
            error={error("amount")}
            inputmode="decimal"
            maxlength={40}
          />
        )}
        {reasons.length > 0 && (
          <Select
            name="reason"
            label={say(caseWords.reason)}
            value={picks.reason}
            error={error("reason")}
            options={[["", say(words.choose)], ...reasons]}
          />
        )}
      </div>
      {takesShipped(task) && (
        <Choice
          name="goods"
          legend={words.goods}
          value={picks.goods}
          error={errors?.goods}
          options={GOODS_CHOICES.map((choice) => [choice, GOODS[choice]])}
        />
      )}
      {(task === "cancel" || task === "change") && !shopStops && own.order.status !== "cancelled" && (
        <InShop task={task} value={picks.done} />
      )}
      {canTakeCredit(choiceOf(undefined, caller, own.situation)) && (
        <Choice
          name="credit"
          legend={isSwap(task) ? words.differenceBy : words.moneyTo}
          value={picks.credit}
          options={[
            ["", words.original],
            ["1", words.inCredit],
          ]}
        />
      )}
    </div>
  );
}

/** It has no figures, so it is one step. */
function NewAddress({ own, task, begun, typed, faults = [], shopStops }: Shown) {
  const { say } = useView();
  return (
    <form method="post" action={addressPath(begun)} class="card" {...draft("new-address", own.order.id)}>
      <p class="rule">{say(sentences(RULES.not_shipped, shopStops && nextWords.shopAsked))}</p>
      <div class="fields">
        <AddressFields shown={typed ?? own.ledger.address ?? {}} faults={faults} say={say} />
      </div>
      {!shopStops && <InShop task={task} value={typed?.done} />}
      <div class="actions">
        <button type="submit">{say(askingWords.confirmAddress)}</button>
      </div>
    </form>
  );
}

/** On a long order, only the lines that she has picked get their variants. */
function swapsFor(c: WebContext, { own, task, picks }: Step) {
  const offered = linesFor(task, own.ledger.lines);
  const wanted = offered.filter((line) => offered.length <= MOST_SWAPS || quantityIn(picks, task, line));
  const ids = wanted.slice(0, MOST_SWAPS).map(({ id }) => id);
  return isSwap(task) ? variantsOn(c.var.desk, own, KIND_OF[task], ids) : [];
}

export async function showForm(c: WebContext, step: Step, trouble: Trouble = {}) {
  const { say } = c.var.view;
  const { own, task, begun } = step;
  const { order } = own;
  const tasks = tasksOn(order, own.ledger);
  const picks = c.req.query("after") === undefined ? { ...usualPicks(step), ...step.picks } : step.picks;
  const shown = { ...step, ...trouble, picks, shopStops: shopStopsOrders(c.var.desk, order) };
  const closed = order.disputed ? capitalized(new Refusal(why.disputed()).textFor("person")) : words.closed;
  const problem = tasks.includes(task) ? trouble.problem : closed;
  const identity = draft("new-claim", order.id, task, begun.after ?? "", picks.all ?? "");
  const parts = [<Items {...shown} swaps={await swapsFor(c, shown)} />, <Details {...shown} />];
  const form =
    task === "address" ? (
      <NewAddress {...shown} />
    ) : (
      <form method="post" action={formPath(begun)} {...identity}>
        {task === "compensate" ? parts.toReversed() : parts}
        <Hidden values={{ waive: picks.waive }} />
        {/* Nothing is sent yet, and Back must find the form as it was. */}
        <button type="submit" data-keeps-draft>
          {say(words.review)}
        </button>
      </form>
    );
  const content = [
    tasks.length > 0 && (
      <nav class="tabs" aria-label={say(words.start)}>
        {tasks.map((it) => (
          <a href={formPath({ order: order.id, do: it })} aria-current={it === task ? "page" : undefined}>
            {say(TASK[it])}
          </a>
        ))}
      </nav>
    ),
    problem && <Notice tone="bad">{say(problem)}</Notice>,
    tasks.includes(task) && form,
  ];
  return showStep(c, step, content, trouble.status);
}
