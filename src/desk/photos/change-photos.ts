import type { Claim } from "../../domain/claims/claim.ts";
import { isErased } from "../../domain/claims/without-person.ts";
import { clean } from "../../domain/input/plain-text.ts";
import type { OrderState } from "../../domain/orders/order-state.ts";
import { type Actor, actorOf, type Caller } from "../../domain/people/caller.ts";
import { shoppersOf } from "../../domain/people/contact.ts";
import { canRemovePhotos, roomForPhotos, takesPhotos } from "../../domain/photos/claim-photos.ts";
import type { Flaw, RefusedFile, Upload } from "../../domain/photos/photo.ts";
import { Refusal } from "../../domain/refusal.ts";
import { why } from "../../locales/refusals.ts";
import { orderSubject } from "../../store/orders/orders.ts";
import { replaceClaims } from "../../store/people/erasure.ts";
import { putFile } from "../../store/photos/files.ts";
import { dropKey, saveKey } from "../../store/photos/keys.ts";
import type { Statement } from "../../store/sql.ts";
import { limitRate } from "../access/rate-limits.ts";
import { openChecked } from "../claims/journal/recover.ts";
import type { Desk } from "../desk.ts";
import { claimIn, ITSELF } from "../orders/open-order.ts";
import { newId } from "../secrets.ts";
import { write } from "../write.ts";
import { inspect, type Picture } from "./inspect.ts";
import { discardFiles, leaseOf } from "./upkeep.ts";

/**
 * A photo is no step of its claim, and nobody is told of one. It does take the order's next version, so that rival
 * uploads and an erasure take turns, and staff never decide on other photos than those that they saw.
 */

/** Whoever holds a claim's link, which the entrance has checked. */
export const BY_LINK = "link";
type Sender = Caller | typeof BY_LINK;

const LINK_HOLDER: Actor = { role: "shopper", id: "photo_link", name: "photo link" };

async function openFor(desk: Desk, sender: Sender, claim_id: string) {
  const { state } = await openChecked(desk, sender === BY_LINK ? ITSELF : sender, { claim_id });
  return { state, claim: claimIn(state, claim_id) };
}

type Opened = { state: OrderState; claim: Claim };

const changeOf = (sender: Sender, type: string, { version }: OrderState, after: Claim, key: Statement) => ({
  events: [
    {
      subject: orderSubject(after.order_id),
      version: version + 1,
      type,
      order_id: after.order_id,
      actor: sender === BY_LINK ? LINK_HOLDER : actorOf(sender),
      data: { claim_id: after.id },
    },
  ],
  statements: [...replaceClaims([after]), key],
});

const isOpen = ({ state, claim }: Opened) => !isErased(claim, state.order) && takesPhotos(claim);

/** All that the holder of a link may know of its claim. */
export const linkTakesPhotos = async (desk: Desk, claimId: string): Promise<boolean> =>
  isOpen(await openFor(desk, BY_LINK, claimId));

type Outcome = Flaw | "added" | "known";

function outcomeOf(opened: Opened, { digest }: Picture): Outcome {
  if (opened.claim.photos?.some((photo) => photo.digest === digest)) return "known";
  if (!isOpen(opened)) return "closed";
  return roomForPhotos(opened.claim) > 0 ? "added" : "too_many";
}

/** The bytes go first, so that no photo is listed before it is stored. `seen` spares KV one that is plainly not wanted. */
async function addPhoto(desk: Desk, sender: Sender, seen: Opened, picture: Picture): Promise<[Outcome, Opened]> {
  const likely = outcomeOf(seen, picture);
  if (likely !== "added") return [likely, seen];
  const { order } = seen.state;
  try {
    await limitRate(desk, ["photosPerShopper", shoppersOf(order.customer)[0] ?? order.id]);
  } catch (error) {
    if (error instanceof Refusal) return ["too_often", seen];
    throw error;
  }
  const { type, bytes, digest } = picture;
  const photo = { id: newId("pho"), type, bytes: bytes.length, digest, added_at: desk.now() };
  const { life, checkAt } = leaseOf(seen.claim, photo.added_at);
  const key = await putFile(desk.photos, photo.id, bytes, life);
  const done = await write<Opened, [Outcome, Opened]>(
    desk,
    () => openFor(desk, sender, seen.claim.id),
    (opened) => {
      const outcome = outcomeOf(opened, picture);
      if (outcome !== "added") return { result: [outcome, opened] };
      const claim = { ...opened.claim, photos: [...(opened.claim.photos ?? []), photo] };
      return {
        result: [outcome, { ...opened, claim }],
        ...changeOf(sender, "photo.add", opened.state, claim, saveKey(photo.id, claim, key, checkAt)),
      };
    },
  ).catch(async (error) => {
    // An erasure takes the order from its shopper. After any other fault, the commit may have landed.
    if (error instanceof Refusal) await discardFiles(desk, [photo]);
    throw error;
  });
  if (done[0] !== "added") await discardFiles(desk, [photo]);
  return done;
}

const LONGEST_NAME = 40;

/** `taken` counts one that the claim had already. */
export type Received = { taken: number; refused: RefusedFile[] };

/** Each file stands or falls alone. None is read before the sender is known to be allowed. */
export async function addPhotos(
  desk: Desk,
  sender: Sender,
  claimId: string,
  uploads: AsyncIterable<Upload>,
): Promise<Received> {
  let seen = await openFor(desk, sender, claimId);
  await limitRate(desk, ["uploadsPerClaim", claimId]);
  const received: Received = { taken: 0, refused: [] };
  for await (const upload of uploads) {
    const name = clean(upload.name, LONGEST_NAME);
    const found = await inspect(upload.bytes);
    if ("flaw" in found) {
      received.refused.push({ name, ...found });
      continue;
    }
    const [outcome, now] = await addPhoto(desk, sender, seen, found);
    seen = now;
    if (outcome === "added" || outcome === "known") received.taken++;
    else received.refused.push({ name, flaw: outcome });
  }
  return received;
}

/** One that has gone already is no fault: a button can be pressed twice. */
export async function removePhoto(desk: Desk, caller: Caller, claimId: string, id: string): Promise<void> {
  const removed = await write(
    desk,
    () => openFor(desk, caller, claimId),
    ({ state, claim }) => {
      if (!claim.photos?.some((photo) => photo.id === id)) return { result: [] };
      if (!canRemovePhotos(claim)) throw new Refusal(why.photoDecidedOn());
      const after = { ...claim, photos: claim.photos.filter((photo) => photo.id !== id) };
      return { result: [{ id }], ...changeOf(caller, "photo.remove", state, after, dropKey(id)) };
    },
  );
  await discardFiles(desk, removed);
}
