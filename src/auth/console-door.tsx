import { Hono } from "hono";
import { allStaff } from "../desk/access/staff.ts";
import { signInWords as words } from "../locales/pages.ts";
import { sayTo, type Web } from "../web/app.tsx";
import { signIn } from "./sign-in.ts";
import { startPage } from "./sign-in-pages.tsx";
import { currentSession, endSession, safeNext, setupPath, startSession } from "./staff-session.ts";

/**
 * Chromium keeps even a `no-store` page for the Back button, and this makes it drop them all. The reply to signing out
 * cannot, because the page that is being left is put away only after that reply.
 */
const ForgetPages = () => <img src="/console/sign-in/forget.svg" alt="" hidden />;

export const consoleDoor = new Hono<Web>()
  .get("/sign-in/forget.svg", (c) =>
    c.body('<svg xmlns="http://www.w3.org/2000/svg"/>', 200, {
      "content-type": "image/svg+xml",
      "clear-site-data": '"cache"',
    }),
  )
  .on(["GET", "POST"], "/sign-in", async (c) => {
    const { desk } = c.var;
    const next = safeNext(c.req.query("next"));
    if (await currentSession(c)) return c.redirect(next, 303);
    if ((await allStaff(desk)).length === 0) return c.redirect(setupPath(next), 303);
    const door = { intro: [sayTo(c)(words.staffIntro), <ForgetPages />], next, staffOnly: true };
    const signedIn = await signIn(c, door);
    if (signedIn instanceof Response) return signedIn;
    const { held, secret, attempt } = signedIn;
    if (held.person && (await startSession(c, held.person, secret))) return c.redirect(next, 303);
    return startPage(c, door, { status: 403, notice: words.notStaff(attempt.contact ?? "") });
  })
  .post("/sign-out", async (c) => {
    await endSession(c);
    return c.redirect("/console/sign-in", 303);
  });
