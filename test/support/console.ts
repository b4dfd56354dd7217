import { browser } from "./oauth.ts";
import { api, ORIGIN, send } from "./shop.ts";

/** A member of staff, signed in to the console by a one-time code. */
export async function colleague(email = "owner@example.com", role = "owner") {
  await api("PUT", "/staff", { email, role });
  const { open } = browser(send);
  const codePage = await (await open(`${ORIGIN}/console/sign-in`)).submit({ contact: email });
  const signedIn = await codePage.submit({ code: codePage.code });
  return {
    cookie: signedIn.headers.get("set-cookie"),
    open,
    get: (path) => open(`${ORIGIN}/console${path}`),
    post: (path, fields = {}, headers = { origin: ORIGIN }) =>
      open(`${ORIGIN}/console${path}`, { method: "POST", body: new URLSearchParams(fields), headers }),
  };
}

/** What a person reads on a page. */
export const textOf = ({ html }) =>
  html
    .replace(/<head>.*?<\/head>/s, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/\s+/g, " ");

export const nextPageOn = ({ html }) => /href="\/console([^"]+)" rel="next"/.exec(html)?.[1].replaceAll("&amp;", "&");
