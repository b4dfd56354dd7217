import { Hono } from "hono";
import { allStaff } from "../desk/access/staff.ts";
import { say } from "../desk/desk.ts";
import { problemWords, signInWords } from "../locales/pages.ts";
import { problemPage, type Web } from "../web/app.tsx";
import { signIn } from "./sign-in.tsx";
import { currentSession, endSession, safeNext, startSession } from "./staff-session.ts";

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
    if ((await allStaff(desk)).length === 0) return c.redirect("/setup", 303);
    c.set("surface", "staffSignIn");
    const signedIn = await signIn(c, [say(desk, signInWords.staffIntro), <ForgetPages />], true);
    if (signedIn instanceof Response) return signedIn;
    return (await startSession(c, signedIn.contact))
      ? c.redirect(next, 303)
      : problemPage(c, problemWords.notStaff, 403);
  })
  .post("/sign-out", async (c) => {
    await endSession(c);
    return c.redirect("/console/sign-in", 303);
  });
