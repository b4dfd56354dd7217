import { type Claim, hasShipped, swapsUnits } from "../../domain/claims/claim.ts";
import { figureWords as words } from "../../locales/portal/asking.ts";
import type { Text } from "../../locales/text.ts";
import { partsOfRefund } from "../../ui/refund-parts.ts";
import { Icon, type IconName } from "../icons.tsx";
import type { Sum } from "../parts.tsx";
import { useVisit, type Visit } from "../visit.ts";

/** A draft's figures and terms. All of it is read off the claim that the desk would make. */

export const partsOf = (draft: Claim, { say, signed, money }: Visit): Sum[] =>
  partsOfRefund(draft).map(([label, minor], at) => [say(label), (at === 0 ? money : signed)(minor, draft.currency)]);

function goodsTerm({ goods, returns_goods, lines }: Claim, { day, policy }: Visit): Text | undefined {
  if (!lines.some(hasShipped)) return undefined;
  if (!returns_goods) return words.nothingToSend;
  return goods ? words.sendBy(day(goods.send_by)) : words.sendWithin(policy.return_send_days);
}

/** Once staff are to look at it, what follows is for them to say. */
function timingTerm(draft: Claim): Text | undefined {
  const { status, waits } = draft;
  if (waits.includes("awaiting_shop")) return words.shopConfirms;
  if (status === "awaiting_approval") return undefined;
  if (draft.kind === "exchange") return draft.applied ? words.shipsNext : words.shipsOnReceipt;
  if (swapsUnits(draft)) return undefined;
  if (status === "awaiting_return") return words.paidOnReceipt;
  return status === "awaiting_payout" ? words.paidByHand : words.paidAtOnce;
}

export function Terms({ draft }: { draft: Claim }) {
  const visit = useVisit();
  const terms: [IconName, Text | false | undefined][] = [
    ["box", goodsTerm(draft, visit)],
    ["clock", timingTerm(draft)],
    ["camera", !!draft.photo_required && words.photoNeeded],
    draft.status === "awaiting_approval"
      ? ["talk", words.needsApproval]
      : ["tick", draft.lines.some(hasShipped) && words.noApproval],
  ];
  return (
    <ul class="terms">
      {terms.map(
        ([icon, text]) =>
          text && (
            <li>
              <Icon name={icon} />
              {visit.say(text)}
            </li>
          ),
      )}
    </ul>
  );
}
