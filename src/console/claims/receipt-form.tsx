import { isUnpaidRefund } from "../../domain/claims/actions/receive.ts";
import { CONDITIONS } from "../../domain/claims/claim.ts";
import { sum } from "../../domain/money/arithmetic.ts";
import { CONDITION, receiptWords as words } from "../../locales/console/parcels.ts";
import { Select } from "../../ui/fields.tsx";
import { Notice } from "../parts.tsx";
import { useView } from "../view.ts";
import { claimPath, Entry, Post, Press, type Shown } from "./form-parts.tsx";
import { namesIn } from "./lines.tsx";
import { type Due, stillDue } from "./read-receipt.ts";

type Named = Due & { name: string };

function OneByOne({ item: { name, due, left, fields }, typed }: Shown & { item: Named }) {
  const { say } = useView();
  const options = CONDITIONS.map((it): [string, string] => [it, say(CONDITION[it])]);
  return (
    <>
      {fields.map((field, unit) => (
        <Select
          name={field}
          label={say(words.unit(name, due - left + unit + 1, due))}
          options={[["", say(words.absent)], ...options]}
          value={typed?.form[field]}
          error={typed?.errors?.[field] && say(typed.errors[field])}
        />
      ))}
    </>
  );
}

const Counted = ({ item: { name, left, fields }, ...props }: Shown & { item: Named }) => (
  <fieldset class="full counts">
    <legend>{useView().say(words.howMany(name, left))}</legend>
    <div class="fields">
      {CONDITIONS.map((condition, at) => (
        <Entry {...props} name={fields[at] ?? ""} label={CONDITION[condition]} inputmode="numeric" />
      ))}
    </div>
  </fieldset>
);

/** What is in one parcel, unit by unit. Its first button never ends a return that is short. */
export function ReceiptForm(props: Shown) {
  const { say } = useView();
  const { claim, typed } = props;
  const nameOf = namesIn(props);
  const due = stillDue(claim).map((item) => ({ ...item, name: nameOf(item.item_id) }));
  const warning = typed?.warning;
  const canBeShort = sum(due, (item) => item.left) > 1 || !!claim.goods?.received.length;
  return (
    <section class="card">
      <h2>{say(words.title)}</h2>
      {warning && <Notice tone="bad">{say(warning.text)}</Notice>}
      <Post {...props} values={{ warned: warning?.about }} kept={`parcel${claim.goods?.receipts?.length ?? 0}`}>
        <div class="fields">
          {due.map((item) =>
            item.oneByOne ? <OneByOne {...props} item={item} /> : <Counted {...props} item={item} />,
          )}
        </div>
        {isUnpaidRefund(claim) && (
          <div class="fields">
            <Entry {...props} name="deduction" label={words.deduction} inputmode="decimal" />
            <Entry {...props} name="deduction_reason" label={words.deductionReason} />
          </div>
        )}
        {canBeShort && !warning && <p class="soft">{say(words.whatFollows)}</p>}
        <div class="row">
          <Press move="parcel" text={warning ? words.moreToCome : words.record} />
          {canBeShort && (
            <Press move="last_parcel" text={warning ? words.end : words.last} look={warning ? "danger" : "quiet"} />
          )}
        </div>
      </Post>
    </section>
  );
}

export const Receive = (props: Shown) => (
  <>
    <Post {...props}>
      <Press
        move="receive"
        text={words.all}
        look={props.claim.status === "awaiting_return" && !props.alone ? undefined : "quiet"}
      />
    </Post>
    {!props.alone && (
      <a class="button quiet" href={claimPath(props.claim.id)}>
        {useView().say(words.open)}
      </a>
    )}
  </>
);
