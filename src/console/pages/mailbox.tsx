import { Hono } from "hono";
import { openMailbox } from "../../desk/messages/list-messages.ts";
import { viewMessage } from "../../desk/messages/message-view.ts";
import { MESSAGE_STATUS } from "../../locales/console/names.ts";
import { mailboxWords as words } from "../../locales/console/start.ts";
import type { Web } from "../../web/app.tsx";
import { show } from "../frame.tsx";
import { Empty, NextPage, Tag } from "../parts.tsx";

/** Our own addresses open, as they would on a phone. Any other may have been typed by anybody, and stays text. */
const withLinks = (text: string, origin: string | undefined) =>
  text
    .split(/(https?:\/\/[\w.:/-]+)/)
    .map((part) => (part.startsWith(`${origin}/`) ? <a href={part}>{part}</a> : part));

export const mailbox = new Hono<Web>().get("/", async (c, next) => {
  const {
    desk,
    view: { say, time, policy },
  } = c.var;
  if (!desk.sandbox) return next();
  const { rows: sent, next_cursor } = await openMailbox(desk, c.req.query("cursor"));
  return show(c, { section: "mailbox" }, () => (
    <>
      <p class="soft">{say(words.hint)}</p>
      {sent.length === 0 && <Empty text={words.empty} />}
      {sent.map((job) => (
        <article class="card">
          <div class="row">
            <strong>{job.doc.to}</strong>
            <Tag of={viewMessage(job, policy).status} names={MESSAGE_STATUS} />
            <span class="soft end">{time(job.created_at)}</span>
          </div>
          <p class="said">{withLinks(job.doc.text, desk.origin)}</p>
        </article>
      ))}
      <NextPage path="/console/mailbox" cursor={next_cursor} />
    </>
  ));
});
