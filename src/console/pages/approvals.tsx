import { Hono } from "hono";
import {
  approveMany,
  type Outcomes,
  type Reviewed,
  reportApprovals,
  reviewApprovals,
  type Seen,
} from "../../desk/claims/approve-many.ts";
import { Refusal } from "../../domain/refusal.ts";
import { approvalWords as words } from "../../locales/console/approvals.ts";
import { CLAIM_STATUS } from "../../locales/console/names.ts";
import { why } from "../../locales/refusals.ts";
import type { Web } from "../../web/app.tsx";
import { Confirm } from "../confirm.tsx";
import { show } from "../frame.tsx";
import { ClaimLink, ReviewedRow, Skipped, Totals } from "../inbox/approval-parts.tsx";
import { listPath, readPlace, selectedOf } from "../inbox/place.ts";
import { Hidden, Tag } from "../parts.tsx";
import { backTo } from "../posts.ts";
import { withQuery } from "../queue/places.ts";
import { useView } from "../view.ts";

/** Approving the claims that were selected: what it comes to, then the deed, then what became of each. */

const PATH = "/console/approve";

const writeSeen = ({ claim_id, version, amount, goods_to_come }: Seen) =>
  [claim_id, version, amount, Number(goods_to_come)].join(" ");

function readSeen(written: string): Seen {
  const [, claim_id, version, amount, goods] = /^(\w+) (\d+) ([\d.]+) ([01])$/.exec(written) ?? [];
  if (!claim_id || !amount) throw new Refusal(why.stale());
  return { claim_id, version: Number(version), amount, goods_to_come: goods === "1" };
}

function Review({ ready }: { ready: Reviewed[] }) {
  const { say } = useView();
  const withGoods = ready.filter(({ seen }) => seen.goods_to_come).map(({ claim }) => claim);
  return (
    <>
      <ul class="list approvals">
        {ready.map((reviewed) => (
          <ReviewedRow {...reviewed} />
        ))}
      </ul>
      <Totals claims={ready.map(({ claim }) => claim)} withGoods={withGoods} />
      {ready.map(({ seen }) => (
        <Hidden values={{ seen: writeSeen(seen) }} />
      ))}
      {withGoods.length > 0 && (
        <fieldset class="approval-choice">
          <legend>{say(words.when)}</legend>
          <label>
            <input type="radio" name="pay" value="on_receipt" checked /> {say(words.onReceipt)}
          </label>
          <label>
            <input type="radio" name="pay" value="now" /> {say(words.now)}
          </label>
        </fieldset>
      )}
      <p class="soft">{say(words.means)}</p>
    </>
  );
}

export const approvals = new Hono<Web>()
  .get("/", async (c) => {
    const { desk, caller, view } = c.var;
    const place = readPlace(c.req.query());
    const { ready, left } = await reviewApprovals(desk, caller, selectedOf(c.req.queries("claim")));
    const title = view.say(ready.length ? words.ask(ready.length) : words.none);
    return show(c, { section: "inbox", title }, () => (
      <div class="approving">
        <Skipped title={words.leftOut(left.length)} claims={left} place={place} />
        {ready.length ? (
          <Confirm to={withQuery(PATH, place)} label={words.approve(ready.length)} cancel={listPath(place)}>
            <Review ready={ready} />
          </Confirm>
        ) : (
          <a class="button quiet" href={listPath(place)}>
            {view.say(words.back)}
          </a>
        )}
      </div>
    ));
  })
  .post("/", async (c) => {
    const form = new URLSearchParams(await c.req.text());
    const claims = selectedOf(form.getAll("seen")).map(readSeen);
    const outcomes = await approveMany(
      c.var.desk,
      c.var.caller,
      claims,
      form.get("pay") === "now" ? "now" : "on_receipt",
    );
    return backTo(c, withQuery(`${PATH}/done`, { ...readPlace(c.req.query()), ...outcomes }));
  })
  .get("/done", async (c) => {
    const { desk, caller, view } = c.var;
    const place = readPlace(c.req.query());
    const { approved: done = [], refused = [], failed = [], untried = [] } = c.req.queries();
    const outcomes: Outcomes = { approved: done, refused, failed, untried };
    selectedOf(Object.values(outcomes).flat());
    const { approved, skipped, again } = await reportApprovals(desk, caller, outcomes);
    return show(c, { section: "inbox", title: view.say(words.approved(approved.length)) }, () => (
      <div class="approving">
        <Skipped title={words.skipped(skipped.length)} claims={skipped} place={place} />
        {approved.length > 0 && (
          <section class="card">
            <ul class="list approvals">
              {approved.map((claim) => (
                <li class="row">
                  <ClaimLink claim={claim} place={place}>
                    <Tag of={claim.status} names={CLAIM_STATUS} />
                  </ClaimLink>
                </li>
              ))}
            </ul>
            <Totals claims={approved} />
          </section>
        )}
        <div class="actions">
          <a class="button" href={listPath(place)}>
            {view.say(words.back)}
          </a>
          {again.length > 0 && (
            <a class="button quiet" href={withQuery(PATH, { ...place, claim: again })}>
              {view.say(words.again)}
            </a>
          )}
        </div>
      </div>
    ));
  });
