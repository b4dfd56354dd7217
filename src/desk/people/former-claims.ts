import { type Claim, isHolding } from "../../domain/claims/claim.ts";
import { actorOf, type Caller } from "../../domain/people/caller.ts";
import { claimAfterErasing, parcelNumbersOn } from "../../domain/people/erasure.ts";
import { Refusal } from "../../domain/refusal.ts";
import { why } from "../../locales/refusals.ts";
import { orderSubject } from "../../store/orders/orders.ts";
import { forgetClaims, loadWithClaims, replaceClaims } from "../../store/people/erasure.ts";
import type { Desk } from "../desk.ts";
import { discardFiles } from "../photos/upkeep.ts";
import { write } from "../write.ts";

/** Nobody could carry out a change of address that has lost its address. */
export function assertNoneMoving(claims: Claim[]): void {
  const moving = claims.find((claim) => claim.address && isHolding(claim) && !claim.applied);
  if (moving) throw new Refusal(why.addressPending(moving.id));
}

type Hers = { orderId: string; claimIds: string[]; alias: string; account?: string };

/** Erases her claims on an order that now has another buyer, whose order and own claims stay as they are. */
export const eraseFormerClaims = (desk: Desk, caller: Caller, { orderId, claimIds, alias, account }: Hers) =>
  write(
    desk,
    () => loadWithClaims(desk.db, [orderId]),
    ([state]) => {
      if (!state) return { result: undefined };
      const { hers = [], others = [] } = Object.groupBy(state.claims, ({ id }) =>
        claimIds.includes(id) ? "hers" : "others",
      );
      assertNoneMoving(hers);
      const erased = hers.map((claim): Claim => ({ ...claimAfterErasing(claim, account, alias), erased: true }));
      const photos = hers.flatMap((claim) => claim.photos ?? []);
      return {
        result: undefined,
        committed: () => discardFiles(desk, photos).then(() => undefined),
        events: [
          {
            subject: orderSubject(orderId),
            version: state.version + 1,
            type: "order.erase_former",
            order_id: orderId,
            actor: actorOf(caller),
            data: {},
          },
        ],
        statements: [
          ...replaceClaims(erased),
          ...forgetClaims(orderId, claimIds, parcelNumbersOn(state.order, others)),
        ],
      };
    },
  );
