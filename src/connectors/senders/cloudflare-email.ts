import * as z from "zod";
import { isEmail } from "../../domain/people/contact.ts";
import { provider, type SendAnswer } from "../connector.ts";
import { errorCode } from "../http.ts";
import { mailboxSetting, overQuota, subjectLine } from "./shared.ts";

/** Email through the Worker's own binding. It drops no repeats and reports no delivery to its caller. */

const FOR_OWNER = /^E_(SENDER_|RECIPIENT_PLAN_RESTRICTED$)/;

/** Any code other than Cloudflare's own fault is a refusal. With no code, the mail may have gone. */
function answerTo(error: unknown): SendAnswer {
  const code = z.object({ code: errorCode }).safeParse(error).data?.code;
  if (!code?.startsWith("E_") || code === "E_INTERNAL_SERVER_ERROR")
    return { state: "unknown", problem: code ?? "no_reply" };
  if (code === "E_DAILY_LIMIT_EXCEEDED") return overQuota(code);
  if (code === "E_RATE_LIMIT_EXCEEDED") return { state: "retry", problem: code };
  return { state: "failed", problem: code, ...(FOR_OWNER.test(code) && { for_owner: true }) };
}

export const cloudflareEmail = provider({
  name: "cloudflare_email",
  settings: z.object({
    EMAIL: z.custom<SendEmail>((binding) => typeof binding === "object", "must be a send_email binding"),
    CLOUDFLARE_EMAIL_FROM: mailboxSetting,
  }),
  channels: () => ["email"],
  connect: ({ EMAIL: binding, CLOUDFLARE_EMAIL_FROM: { name, email } }) => ({
    sender: {
      takesFreeText: true,
      reaches: isEmail,
      send: ({ to, subject, text }) =>
        binding
          .send({ from: name ? { name, email } : email, to, subject: subjectLine(subject), text })
          .then(({ messageId }) => ({ state: "accepted", reference: messageId }), answerTo),
    },
  }),
});
