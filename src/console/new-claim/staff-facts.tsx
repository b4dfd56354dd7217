import type { Claim } from "../../domain/claims/claim.ts";
import { EXCEPTION, GOODS, newClaimWords as words } from "../../locales/console/new-claim.ts";
import { Fact } from "../parts.tsx";
import { useView } from "../view.ts";

/** What people have set aside, and why. An owner who has yet to approve an agent's claim also sees what she chose. */
export function StaffFacts({ claim: { by_staff, overrides = [], status } }: { claim: Claim }) {
  const { say, who } = useView();
  const goods = by_staff?.goods;
  return (
    <>
      {overrides.map(({ of, reason, by }) => (
        <>
          <Fact label={words.overrode}>{of.map((name) => say(EXCEPTION[name])).join(" · ")}</Fact>
          <Fact label={words.because}>{reason && [<q>{reason}</q>, ` · ${who(by)}`]}</Fact>
        </>
      ))}
      <Fact label={words.proposed}>{goods && status === "awaiting_approval" && say(GOODS[goods])}</Fact>
    </>
  );
}
