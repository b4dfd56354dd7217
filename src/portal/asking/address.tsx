import type { Wish } from "../../desk/claims/wishes.ts";
import type { OwnOrder } from "../../desk/orders/own-orders.ts";
import type { Address } from "../../domain/input/fields.ts";
import { FIRST_TITLE, figureWords, askingWords as words } from "../../locales/portal/asking.ts";
import { AddressFields, readAddress } from "../../ui/address-fields.tsx";
import type { WebContext } from "../../web/app.tsx";
import { show } from "../frame.tsx";
import { mayMove } from "../orders/lines.tsx";
import { Button, Card, Notice } from "../parts.tsx";
import { backToOrder, DeadEnd } from "./steps.tsx";
import { wishPath } from "./wish-address.ts";

/** A new address for what has not shipped. It has no figures, so it is one step. */

export function showAddress(c: WebContext, own: OwnOrder, wish: Wish, shown: Address = {}) {
  const { say } = c.var.visit;
  const heading = { title: say(FIRST_TITLE.address), back: backToOrder(c, own) };
  if (!mayMove(own)) return show(c, heading, <DeadEnd wish={wish}>{say(words.addressFixed)}</DeadEnd>);
  const faults = c.req.query("incomplete") ? readAddress(shown).faults : [];
  return show(
    c,
    { ...heading, lead: say(figureWords.shopConfirms) },
    <form method="post" action={wishPath("address", wish)}>
      {c.req.query("incomplete") && faults.length === 0 && <Notice tone="bad">{say(words.checkAddress)}</Notice>}
      <Card>
        <AddressFields shown={shown} faults={faults} say={say} own />
      </Card>
      <div class="actions">
        <Button>{say(words.confirmAddress)}</Button>
      </div>
    </form>,
  );
}
