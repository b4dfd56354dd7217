import { filledIn, type SavedReply } from "../../domain/tickets/saved-reply.ts";
import { replyWords as words } from "../../locales/console/replies.ts";
import { Icon } from "../icons.tsx";
import { useView } from "../view.ts";

type Props = {
  replies: SavedReply[];
  /** The id of the field that a reply is put into. */
  into: string;
  /** The shopper's, and her order's. */
  name?: string;
  order?: string;
};

/** The page's script makes each one a button. Without it, the words are there to copy. */
export function SavedReplies({ replies, into, name, order }: Props) {
  const { say, policy } = useView();
  return (
    <details class="saved-replies" data-into={into}>
      <summary>
        <Icon name="replies" />
        {say(words.savedReplies)}
      </summary>
      <div>
        {replies.length > 0 && (
          <input type="search" aria-label={say(words.find)} placeholder={say(words.find)} hidden />
        )}
        <ul>
          {replies.map(({ title, text }) => (
            <li>
              <strong>{title}</strong> <span>{filledIn(text, { name, order, shop: policy.shop_name })}</span>
            </li>
          ))}
        </ul>
        <p class="soft none">{say(replies.length ? words.noMatch : words.none)}</p>
        <a href="/console/replies">{say(words.manage)}</a>
      </div>
    </details>
  );
}
