import { Hono } from "hono";
import { deleteReply, savedReplies, saveReply } from "../../desk/tickets/saved-replies.ts";
import { clean } from "../../domain/input/plain-text.ts";
import { Refusal } from "../../domain/refusal.ts";
import { LONGEST_TITLE, misspeltBlankIn, type SavedReply } from "../../domain/tickets/saved-reply.ts";
import { MOST_REPLY } from "../../domain/tickets/ticket.ts";
import { replyWords as words } from "../../locales/console/replies.ts";
import { why } from "../../locales/refusals.ts";
import type { Text } from "../../locales/text.ts";
import { Field, TextArea } from "../../ui/fields.tsx";
import { formOf, httpStatus, type Web, type WebContext } from "../../web/app.tsx";
import { Confirm } from "../confirm.tsx";
import { refusalOf, show } from "../frame.tsx";
import { Panes } from "../panes.tsx";
import { Empty, Hidden, Notice } from "../parts.tsx";
import { backTo, draft } from "../posts.ts";
import { QueueList, QueueRow } from "../queue/list.tsx";
import { faultIn } from "../tickets/typed.ts";
import { useView } from "../view.ts";

const LIST = "/console/replies";
const NEW = "new";

type Unsaved = { title?: string; text?: string; errors?: { title?: Text; text?: Text }; refusal?: Refusal };

function ReplyList({ all, open }: { all: SavedReply[]; open?: string }) {
  if (all.length === 0) return <Empty text={words.none} icon="replies" />;
  return (
    <QueueList>
      {all.map(({ id, title, text }) => (
        <QueueRow href={`${LIST}/${id}`} current={id === open} title={title} preview={clean(text, 120)} />
      ))}
    </QueueList>
  );
}

function ReplyForm({ saved, title, text, errors = {}, refusal }: Unsaved & { saved?: SavedReply }) {
  const { say, explain } = useView();
  const id = saved?.id ?? NEW;
  return (
    <>
      <h2>{say(saved ? words.edit : words.add)}</h2>
      <p class="soft">{say(words.intro)}</p>
      {refusal && <Notice tone="bad">{explain(refusal)}</Notice>}
      {saved && refusal?.code === "stale" && (
        <>
          <h3>{say(words.asItStands)}</h3>
          <pre class="doc">{`${saved.title}\n\n${saved.text}`}</pre>
        </>
      )}
      <form method="post" action={`${LIST}/${id}`} {...draft("saved-reply", id)}>
        <Hidden values={{ version: saved?.version }} />
        <Field
          name="title"
          label={say(words.title)}
          hint={say(words.titleHint)}
          value={title ?? saved?.title}
          error={errors.title && say(errors.title)}
          required
        />
        <TextArea
          name="text"
          rows={8}
          label={say(words.text)}
          hint={say(words.textHint)}
          value={text ?? saved?.text}
          error={errors.text && say(errors.text)}
          required
        />
        <div class="actions">
          <button type="submit">{say(words.save)}</button>
          {saved && (
            <a class="button quiet" href={`${LIST}/${id}/delete`}>
              {say(words.delete)}
            </a>
          )}
        </div>
      </form>
    </>
  );
}

/** One that a colleague has deleted meanwhile is offered as a new one. */
async function showReplies(c: WebContext, unsaved: Unsaved = {}) {
  const all = await savedReplies(c.var.desk);
  const id = c.req.param("id");
  const status = unsaved.refusal ? httpStatus(unsaved.refusal) : unsaved.errors && 422;
  const actions = (
    <a class="button quiet" href={`${LIST}/${NEW}`}>
      {c.var.view.say(words.add)}
    </a>
  );
  return show(c, { section: "replies", status, actions }, () => (
    <Panes list={<ReplyList all={all} open={id} />} back={id && LIST}>
      <ReplyForm saved={all.find((reply) => reply.id === id)} {...unsaved} />
    </Panes>
  ));
}

export const replies = new Hono<Web>()
  .get("/", (c) => showReplies(c))
  .get("/:id", (c) => showReplies(c))
  .post("/:id", async (c) => {
    const form = await formOf(c);
    const [title, text] = [clean(form.title ?? "", MOST_REPLY), form.text?.trim() ?? ""];
    const misspelt = misspeltBlankIn(text);
    const errors = {
      title: faultIn(title, LONGEST_TITLE),
      text: faultIn(text, MOST_REPLY) ?? (misspelt ? words.misspelt(misspelt) : undefined),
    };
    if (errors.title || errors.text) return showReplies(c, { title, text, errors });
    const edit = { id: c.req.param("id"), version: Number(form.version), title, text };
    const refusal = await refusalOf(saveReply(c.var.desk, c.var.caller, edit));
    return refusal ? showReplies(c, { title, text, refusal }) : backTo(c, LIST, words.saved(title));
  })
  .get("/:id/delete", async (c) => {
    const { say } = c.var.view;
    const reply = (await savedReplies(c.var.desk)).find(({ id }) => id === c.req.param("id"));
    if (!reply) throw new Refusal(why.noSuchPage());
    const { id, title, text, version } = reply;
    return show(c, { section: "replies", title: say(words.askDelete(title)) }, () => (
      <Confirm to={`${LIST}/${id}/delete`} values={{ version }} label={words.delete} cancel={`${LIST}/${id}`} danger>
        <pre class="doc">{text}</pre>
        <p>{say(words.deleting)}</p>
      </Confirm>
    ));
  })
  .post("/:id/delete", async (c) => {
    const { version } = await formOf(c);
    const refusal = await refusalOf(deleteReply(c.var.desk, c.var.caller, c.req.param("id"), Number(version)));
    return refusal ? showReplies(c, { refusal }) : backTo(c, LIST, words.deleted);
  });
