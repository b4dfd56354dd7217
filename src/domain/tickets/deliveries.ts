import { copyId, type Job } from "../outbox/jobs.ts";

/** The messages that a ticket sends: staff's replies, and a withdrawal's acknowledgements. */

export type Delivery = Pick<Job, "status" | "due_at" | "reference" | "problem" | "created_at"> & {
  id: string;
  /** Empty once its recipient is erased. */
  to: string;
};

/** `index` is the reply's place among the ticket's entries. */
export const replyId = (ticketId: string, index: number): string => `${ticketId}_m${index}`;

export const acknowledgementId = (ticketId: string, submission: string): string => `${ticketId}_m_${submission}`;

export const isAcknowledgement = ({ id }: Delivery): boolean => /^tkt_[^_]+_m_/.test(id);

/** Nothing for any other message. */
export const ticketOfMessage = (id: string): string | undefined => /^(tkt_[^_]+)_m(?:\d+b?$|_)/.exec(id)?.[1];

/** It failed, or nobody will ever know whether it went. */
export const isLost = ({ status, due_at }: Pick<Delivery, "status" | "due_at">): boolean =>
  status === "failed" || (status === "unknown" && due_at === undefined);

/** A reply that failed is as its copy by the other channel is. A copy is no delivery of its own. */
export const withCopies = (sent: Delivery[]): Delivery[] =>
  sent
    .filter((it) => isAcknowledgement(it) || /\d$/.test(it.id))
    .map((it) => ({ ...((it.status === "failed" && sent.find(({ id }) => id === copyId(it.id))) || it), id: it.id }));
