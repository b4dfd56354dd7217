import * as z from "zod";
import { localTime } from "../../domain/calendar.ts";
import { withoutCodes } from "../../domain/claims/coupon-codes.ts";
import type { Job, JobOf } from "../../domain/outbox/jobs.ts";
import { isEmail, mask } from "../../domain/people/contact.ts";
import type { Policy } from "../../domain/policy/policy.ts";

const STATUSES = ["queued", "accepted", "delivered", "failed", "unknown"] as const;

export const messageView = z.object({
  message_id: z.string(),
  order_id: z.string().optional(),
  status: z.enum(STATUSES).describe("accepted: the provider has it. Only delivered means that it arrived"),
  channel: z.enum(["sms", "email"]),
  to: z.string().describe("Masked"),
  template: z.string().optional(),
  text: z.string(),
  problem: z.string().optional(),
  created_at: z.string(),
});

export type MessageStatus = (typeof STATUSES)[number];

export function messageStatus({ status, reference }: Pick<Job, "status" | "reference">): MessageStatus {
  if (status === "checking") return reference ? "accepted" : "unknown";
  return STATUSES.find((it) => it === status) ?? "queued";
}

export function viewMessage(job: JobOf<"message">, policy: Policy): z.infer<typeof messageView> {
  const { id, to, text, template, secret_until } = job.doc;
  return {
    message_id: id,
    order_id: job.order_id,
    status: messageStatus(job),
    channel: isEmail(to) ? "email" : "sms",
    to: mask(to),
    template: template?.name,
    // The sandbox's outbox is its only mailbox. Anywhere else, a code is for its owner alone.
    text: job.route === "sandbox" ? text : secret_until ? "" : withoutCodes(text),
    problem: job.problem,
    created_at: localTime(job.created_at, policy.time_zone),
  };
}
