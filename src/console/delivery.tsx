import type { MessageStatus } from "../desk/messages/message-view.ts";
import { MESSAGE_STATUS } from "../locales/console/names.ts";
import { sendingProblem } from "../locales/console/sending.ts";
import { Tag } from "./parts.tsx";
import { useView } from "./view.ts";

/** What became of a message and, unless it has gone, why. */
export function DeliveryState({ status, problem }: { status: MessageStatus; problem?: string }) {
  const { say } = useView();
  const hasGone = status === "accepted" || status === "delivered";
  return (
    <>
      <Tag of={status} names={MESSAGE_STATUS} />{" "}
      {problem && !hasGone && <span class="soft">{say(sendingProblem(problem))}</span>}
    </>
  );
}
