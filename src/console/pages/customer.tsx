import { Hono } from "hono";
import { collectCredit } from "../../desk/people/collect-credit.ts";
import { adjustCredit, openStatement, type StatementLine } from "../../desk/people/credit.ts";
import { newId } from "../../desk/secrets.ts";
import { clean } from "../../domain/input/plain-text.ts";
import { readInput } from "../../domain/input/read-input.ts";
import { typedAmount } from "../../domain/input/typed.ts";
import { showMoney, showWithCode } from "../../domain/money/amounts.ts";
import { adjustmentInput, MOST_NOTE } from "../../domain/people/credit.ts";
import type { Refusal } from "../../domain/refusal.ts";
import { creditWords as words } from "../../locales/console/credit.ts";
import { frameWords } from "../../locales/console/frame.ts";
import { describeEntry } from "../../locales/credit.ts";
import { capitalized, type Text } from "../../locales/text.ts";
import { Field, Select } from "../../ui/fields.tsx";
import { formOf, httpStatus, type Web, type WebContext } from "../../web/app.tsx";
import { needs, refusalOf, show } from "../frame.tsx";
import { customerPath } from "../order-credit.tsx";
import { Fact, Hidden, NextPage } from "../parts.tsx";
import { backTo, draft } from "../posts.ts";
import { orderPath, useView } from "../view.ts";

const PAGE = 25;

/** Begins the reference of a correction that is made here, which means nothing to a reader. */
const FORM = "console";

type Form = Record<string, string | undefined>;
type Errors = { amount?: Text; note?: Text };

function StatementRow({ line }: { line: StatementLine }) {
  const { say, time, who } = useView();
  const { amount, balance, currency, order_id, note, actor, reference, at } = line;
  const description = say(describeEntry(line));
  return (
    <li>
      <div class="row">
        {order_id ? <a href={orderPath(order_id)}>{description}</a> : <span>{description}</span>}
        <strong class="end money">{(amount < 0 ? "−" : "+") + showMoney(Math.abs(amount), currency)}</strong>
      </div>
      {note && <p class="said">{note}</p>}
      <div class="row soft">
        <span>
          {[time(at), actor && who(actor), !reference?.startsWith(`${FORM}_`) && reference].filter(Boolean).join(" · ")}
        </span>
        <span class="end">{say(words.balanceAfter(showMoney(balance, currency)))}</span>
      </div>
    </li>
  );
}

type Correction = { id: string; currencies: string[]; typed: Form; errors: Errors };

/** Each drawing of the form has its own reference, so that sending it twice changes the balance once. */
function CorrectionForm({ id, currencies, typed, errors }: Correction) {
  const { say } = useView();
  return (
    <form method="post" action={customerPath(id)} class="card" {...draft("customer", id, "credit")}>
      <h2>{say(words.correct)}</h2>
      <Hidden values={{ reference: newId(FORM) }} />
      <Select
        name="change"
        label={say(words.change)}
        value={typed.change}
        options={[
          ["add", say(words.add)],
          ["take", say(words.take)],
        ]}
      />
      {currencies.length > 1 ? (
        <Select
          name="currency"
          label={say(words.currency)}
          value={typed.currency}
          options={currencies.map((it) => [it, it])}
        />
      ) : (
        <Hidden values={{ currency: currencies[0] }} />
      )}
      <Field
        name="amount"
        label={say(words.amount)}
        value={typed.amount}
        error={errors.amount && say(capitalized(errors.amount))}
        autofocus={!!errors.amount}
        inputmode="decimal"
        autocomplete="off"
        required
      />
      <Field
        name="note"
        label={say(words.reason)}
        hint={say(words.reasonHint)}
        value={typed.note}
        error={errors.note && say(errors.note)}
        autofocus={!!errors.note}
        autocomplete="off"
        required
      />
      <button type="submit">{say(words.save)}</button>
    </form>
  );
}

const idIn = (c: WebContext) => clean(c.req.query("id") ?? "", 100);

async function showCustomer(c: WebContext, typed: Form = {}, errors: Errors = {}, refusal?: Refusal) {
  const { say, can } = c.var.view;
  const id = idIn(c);
  const page = { cursor: c.req.query("cursor"), limit: PAGE };
  const { customer, currency, balance, others, rows, next_cursor } = await openStatement(c.var.desk, id, page);
  const status = refusal ? httpStatus(refusal) : errors.note && 422;
  return show(c, { section: "orders", title: say(words.title(customer.name ?? id)), status }, () => (
    <div class="split">
      <div>
        <section class="card">
          <dl class="facts">
            <Fact label={words.balance}>
              <strong>{showMoney(balance, currency)}</strong>
            </Fact>
            <Fact label={words.otherBalances}>
              {others.map((it) => showWithCode(it.balance, it.currency)).join(" · ")}
            </Fact>
            <Fact label={words.customerId}>{id}</Fact>
            <Fact label={words.contact}>{[customer.phone, customer.email].filter(Boolean).join(" · ")}</Fact>
          </dl>
        </section>
        <section class="card">
          <h2>{say(words.statement)}</h2>
          {rows.length === 0 && <p class="soft">{say(words.noEntries)}</p>}
          <ul class="list">
            {rows.map((line) => (
              <StatementRow line={line} />
            ))}
          </ul>
          <NextPage path="/console/customer" query={{ id }} cursor={next_cursor} />
        </section>
      </div>
      {can("correct_credit") ? (
        <CorrectionForm
          id={id}
          currencies={[currency, ...others.map((it) => it.currency)]}
          typed={typed}
          errors={errors}
        />
      ) : (
        <p class="card soft">{say(words.ownersOnly)}</p>
      )}
    </div>
  ));
}

async function correct(c: WebContext, { change, ...form }: Form) {
  const { desk, caller } = c.var;
  const adjustment = readInput(adjustmentInput, form);
  const size = typedAmount(adjustment.amount, adjustment.currency ?? desk.book.policy.currency);
  await adjustCredit(desk, caller, idIn(c), { ...adjustment, amount: change === "take" ? `-${size}` : size });
}

function problemWith(note = ""): Text | undefined {
  if (note.length > MOST_NOTE) return frameWords.tooLong(MOST_NOTE);
  return clean(note, MOST_NOTE) ? undefined : frameWords.required;
}

export const customer = new Hono<Web>()
  .get("/", (c) => showCustomer(c))
  .post("/", needs("correct_credit"), async (c) => {
    const form = await formOf(c);
    const note = problemWith(form.note);
    if (note) return showCustomer(c, form, { note });
    const refusal = await refusalOf(correct(c, form));
    if (refusal) return showCustomer(c, form, { amount: refusal.textFor("person") }, refusal);
    return backTo(c, customerPath(idIn(c)), frameWords.saved);
  })
  .post("/collect", needs("correct_credit"), async (c) => {
    const id = clean((await formOf(c)).order ?? "", 100);
    await collectCredit(c.var.desk, c.var.caller, id);
    return backTo(c, orderPath(id), frameWords.saved);
  });
