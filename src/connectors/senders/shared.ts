import * as z from "zod";
import { DAY } from "../../domain/calendar.ts";
import { clean } from "../../domain/input/plain-text.ts";
import { isEmail, normalEmail } from "../../domain/people/contact.ts";
import type { SendAnswer } from "../connector.ts";
import { type Reply, stateAfter, waitOf } from "../http.ts";

/** What an HTTP error says of a message. Each sender has one address, so a 404 or a 405 is no message's own fault. */
export const troubleAfter = (reply: Reply, problem: string, forOwner = false): SendAnswer => ({
  state: stateAfter(reply.status),
  problem,
  ...waitOf(reply),
  ...((forOwner || [401, 403, 404, 405].includes(reply.status)) && { for_owner: true }),
});

/** It is tried at the next midnight, `ahead` of UTC's. If the quota has not ended by then, it waits another day. */
export const overQuota = (problem: string, ahead = 0): SendAnswer => ({
  state: "retry",
  problem,
  not_before: Date.now() + DAY - ((Date.now() + ahead) % DAY),
  for_owner: true,
});

export const isMainlandPhone = (contact: string): boolean => !isEmail(contact) && contact.startsWith("+86");

/** `help@shop.example`, or `Shop <help@shop.example>`. */
export const mailboxSetting = z
  .string()
  .trim()
  .transform((written) => {
    const [, name, email = written] = /^"?([^"<>\p{C}]*?)"? *<(.*)>$/u.exec(written) ?? [];
    return { written, name, email };
  })
  .refine(({ email }) => normalEmail(email), "must be an email address, or Name <address>");

/** A subject becomes a header, where a line break would start another. */
export const subjectLine = (subject: string): string => clean(subject, 200);
