import { Hono } from "hono";
import { consoleDoor } from "../auth/console-door.tsx";
import { currentSession } from "../auth/staff-session.ts";
import { checkForRestore } from "../desk/claims/journal/recover.ts";
import { asRefusal, logFault } from "../desk/faults.ts";
import { Refusal } from "../domain/refusal.ts";
import { problemWords } from "../locales/pages.ts";
import { why } from "../locales/refusals.ts";
import { LOCALES } from "../locales/text.ts";
import { formOf, httpStatus, limitBody, type Web } from "../web/app.tsx";
import { chooseLanguage, staffLanguage } from "../web/language.ts";
import { fromThisSite } from "../web/same-site.ts";
import { askToSignIn } from "./ended-session.tsx";
import { show } from "./frame.tsx";
import { access } from "./pages/access.tsx";
import { connections } from "./pages/connections.tsx";
import { customer } from "./pages/customer.tsx";
import { exportPage } from "./pages/export.tsx";
import { importing } from "./pages/import.tsx";
import { inbox } from "./pages/inbox.tsx";
import { knowledge } from "./pages/knowledge.tsx";
import { mailbox } from "./pages/mailbox.tsx";
import { newClaim } from "./pages/new-claim.tsx";
import { orders } from "./pages/orders.tsx";
import { overview } from "./pages/overview.tsx";
import { policy } from "./pages/policy.tsx";
import { replies } from "./pages/replies.tsx";
import { rules } from "./pages/rules.tsx";
import { start } from "./pages/start.tsx";
import { tickets } from "./pages/tickets.tsx";
import { Notice } from "./parts.tsx";
import { answerPosts, backTo, cameFrom } from "./posts.ts";
import { viewFor } from "./view.ts";

/** Three documents of 50,000 Chinese characters, as a form encodes them. */
const MAX_FORM_BYTES = 1536 * 1024;

const pages = new Hono<Web>()
  .post("/language", async (c) => {
    const form = await formOf(c);
    const locale = LOCALES.find((it) => it === form.locale) ?? c.var.view.locale;
    chooseLanguage(c, locale);
    return backTo(c, cameFrom(c));
  })
  .route("/", inbox)
  .route("/", orders)
  .route("/start", start)
  .route("/new-claim", newClaim)
  .route("/customer", customer)
  .route("/tickets", tickets)
  .route("/replies", replies)
  .route("/overview", overview)
  .route("/export", exportPage)
  .route("/import", importing)
  .route("/policy", policy)
  .route("/rules", rules)
  .route("/knowledge", knowledge)
  .route("/connections", connections)
  .route("/mailbox", mailbox)
  .route("/access", access)
  .all("*", () => {
    throw new Refusal(why.noSuchPage());
  })
  .onError((error, c) => {
    const refusal = asRefusal(error, "console");
    const { say, explain } = c.var.view;
    const heading = { title: say(problemWords.title), status: httpStatus(refusal) };
    return show(c, heading, () => <Notice tone="bad">{explain(refusal)}</Notice>);
  });

export const staffConsole = new Hono<Web>()
  .use(fromThisSite, limitBody(MAX_FORM_BYTES))
  .route("/", consoleDoor)
  .use(answerPosts)
  .use(async (c, next) => {
    const { desk } = c.var;
    const session = await currentSession(c);
    if (!session) return askToSignIn(c);
    const locale = staffLanguage(c) ?? desk.book.policy.locale;
    // A restored database would ask a person to pay what has been paid.
    if (c.req.method === "GET") await checkForRestore(desk).catch((error) => logFault(error, "journal"));
    c.set("caller", session.caller);
    c.set("view", viewFor(desk, session, locale));
    return next();
  })
  .route("/", pages);
