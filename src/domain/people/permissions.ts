import type { Caller, CallerKind } from "./caller.ts";
import { type Buyer, shoppersOf } from "./contact.ts";

const PEOPLE = ["owner", "agent"] as const;
const STAFF = [...PEOPLE, "program", "assistant"] as const;
const ADMINS = ["owner", "program"] as const;

/** Who may do what. */
const ALLOWED = {
  use_api: ["program"],
  /** An admin key can approve claims, so it is never something that a model's host holds. */
  use_tools: ["assistant", "bot", "shopper"],
  /** Change anything at all. The credential must also have the scope. */
  write: [...STAFF, "bot", "shopper"],
  /** Prove who a visitor is, and then act as them. */
  verify_shoppers: ["bot"],
  see_orders: [...STAFF, "shopper"],
  see_every_shopper: STAFF,
  /** See who the buyer is, her other orders and her account, and spend her credit. */
  use_account: [...STAFF, "shopper"],
  change_address: [...STAFF, "shopper"],
  /** Read and write the part of a ticket that the shopper does not see. */
  use_staff_notes: STAFF,
  /** Give goodwill, and put before a person what the policy refuses a shopper. */
  ask_for_exceptions: STAFF,
  send_free_text: STAFF,
  /** Pile more claims on one order than a shopper may. */
  exceed_shopper_limits: STAFF,
  /** Confirming a claim or receiving its goods also approves its payment. A shop's own system stays under the limits. */
  agree_to_pay: PEOPLE,
  /** Start a claim and approve it in one step, overriding the policy with a reason. */
  start_claims: PEOPLE,
  /** Waive fees, or let goods be kept, only with a reason. The shop's own system gives none. */
  override_with_reason: PEOPLE,
  /** Agree to payments, but only up to the cap that the owner sets. */
  give_within_cap: ["agent"],
  /** Give or take store credit outside a claim. */
  correct_credit: ADMINS,
  change_policy: ADMINS,
  /** An order says how much may be refunded. */
  import_orders: ADMINS,
  /** Any member of staff can stop the money. Only these can start it again. */
  resume_refunds: ADMINS,
  /** Call a provider with the shop's credentials, to see that they work. */
  test_providers: ADMINS,
  /** Change staff and keys, and disconnect other people's assistants. */
  manage_access: ADMINS,
} satisfies Record<string, readonly CallerKind[]>;

export type Permission = keyof typeof ALLOWED;

const BY_LINK: Permission[] = ["write", "see_orders"];

export function can({ kind, scopes, only_order }: Caller, permission: Permission): boolean {
  if (only_order && !BY_LINK.includes(permission)) return false;
  const allowed: readonly CallerKind[] = ALLOWED[permission];
  return allowed.includes(kind) && (permission !== "write" || scopes.includes("write"));
}

export const maySee = (caller: Caller, buyer: Buyer): boolean =>
  caller.shopper ? shoppersOf(buyer).includes(caller.shopper) : can(caller, "see_every_shopper");

/** Whether something on this order, or on none, is within what a link opens. It adds to `maySee`. */
export const reaches = ({ only_order }: Caller, orderId: string | undefined): boolean =>
  !only_order || only_order === orderId;
