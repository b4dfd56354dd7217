import { MINUTE } from "../../domain/calendar.ts";
import { shopperAt } from "../../domain/people/contact.ts";
import { addCredential, type Credential, findCredential } from "../../store/access/credentials.ts";
import { findStaff } from "../../store/access/staff.ts";
import { batch } from "../../store/sql.ts";
import type { Desk } from "../desk.ts";
import { hashOf, newId } from "../secrets.ts";
import { type CodeRequest, checkCode } from "./codes.ts";

/**
 * A contact that someone has just proved, held under a secret that only their browser can give. It opens nothing by
 * itself. A second click or a reload finds it, and so need not prove anything twice.
 */

export const SIGN_IN_LIFE = 10 * MINUTE;

/** Unless it was proved in a way that is good for staff, they are a shopper whoever they are. */
async function newSignIn(desk: Desk, contact: string, staffToo = false): Promise<Credential> {
  const staff = staffToo && (await findStaff(desk.db, contact));
  const created_at = desk.now();
  return {
    ...(staff ? { role: "staff", person: staff.email } : { role: "shopper", shopper: shopperAt(contact) }),
    // It keeps this id if it becomes a connection.
    id: newId("con"),
    kind: "sign_in",
    name: "sign-in",
    scopes: [],
    created_at,
    expires_at: created_at + SIGN_IN_LIFE,
  };
}

/** The sign-in, or the consent or connection that it has become. */
export const heldSignIn = (desk: Desk, secret: string) => findCredential(desk.db, hashOf(secret), desk.now());

/** For staff alone: false if that address is not. It ends with the console `session` that proved it, if one did. */
export async function holdSignIn(desk: Desk, secret: string, email: string, session?: string): Promise<boolean> {
  const signIn = await newSignIn(desk, email, true);
  if (signIn.person) await batch(desk.db, [addCredential({ ...signIn, issued_by: session }, hashOf(secret))]);
  return !!signIn.person;
}

/** Refuses a wrong code, and one that another browser has used. */
export async function holdSignInByCode(desk: Desk, secret: string, request: CodeRequest, code: string) {
  const signIn = await newSignIn(desk, request.contact, request.staffToo);
  try {
    await checkCode(desk, request, code, (ifUnused) => addCredential(signIn, hashOf(secret), ifUnused));
    return signIn;
  } catch (error) {
    return (await heldSignIn(desk, secret)) ?? Promise.reject(error);
  }
}
