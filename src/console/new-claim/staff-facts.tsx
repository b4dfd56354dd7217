import type { Claim } from "../../domain/claims/claim.ts";
import { EXCEPTION, GOODS, newClaimWords as words } from "../../locales/console/new-claim.ts";
import { Fact } from "../parts.tsx";
import { useView } from "../view.ts";

/** What the person who started a claim set aside, and why. An owner who has yet to approve it also sees what she chose. */
export function StaffFacts({ claim: { by_staff, status } }: { claim: Claim }) {
  const { say } = useView();
  const { override, goods } = by_staff ?? {};
  return (
    <>
      <Fact label={words.overrode}>{override?.of.map((name) => say(EXCEPTION[name])).join(" · ")}</Fact>
      <Fact label={words.because}>{override?.reason && <q>{override.reason}</q>}</Fact>
      <Fact label={words.proposed}>{goods && status === "awaiting_approval" && say(GOODS[goods])}</Fact>
    </>
  );
}
