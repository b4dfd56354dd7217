import { accessRefusals } from "./refusals/access.ts";
import { claimRefusals } from "./refusals/claims.ts";
import { inboxRefusals } from "./refusals/inbox.ts";
import { messageRefusals } from "./refusals/messages.ts";
import { newClaimRefusals } from "./refusals/new-claims.ts";
import { orderRefusals } from "./refusals/orders.ts";
import { peopleRefusals } from "./refusals/people.ts";
import { photoRefusals } from "./refusals/photos.ts";
import { policyRefusals } from "./refusals/policy.ts";
import { requestRefusals } from "./refusals/requests.ts";
import { ticketRefusals } from "./refusals/tickets.ts";

/** Every refusal but those of unreadable input, gathered from its subject's file. */
export const why = {
  ...orderRefusals,
  ...newClaimRefusals,
  ...claimRefusals,
  ...inboxRefusals,
  ...photoRefusals,
  ...policyRefusals,
  ...ticketRefusals,
  ...messageRefusals,
  ...peopleRefusals,
  ...accessRefusals,
  ...requestRefusals,
};
