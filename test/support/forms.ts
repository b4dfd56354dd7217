import { ORIGIN } from "./shop.ts";

const ENTITIES = { quot: '"', "#39": "'", lt: "<", gt: ">", amp: "&" };
export const plain = (html = "") => html.replace(/&(quot|#39|lt|gt|amp);/g, (_, name) => ENTITIES[name]);
const attribute = (tag, name) => plain(new RegExp(` ${name}="([^"]*)"`).exec(tag)?.[1]);

const isUnticked = (input) => /type="(checkbox|radio)"/.test(input) && !/ checked\b/.test(input);

/** What a browser would send for each control in this markup. */
export function fieldsOf(html) {
  const controls = html.matchAll(
    /(<input [^>]*>)|(<textarea [^>]*>)(.*?)<\/textarea>|(<select [^>]*>)(.*?)<\/select>/gs,
  );
  return Object.fromEntries(
    [...controls]
      .filter(([, input = ""]) => !isUnticked(input))
      .map(([, input, textarea, text, select, options]) => {
        if (textarea) return [attribute(textarea, "name"), plain(text).replace(/\r?\n/g, "\r\n")];
        const chosen = input ?? /<option [^>]*selected[^>]*>/.exec(options)?.[0] ?? options;
        return [attribute(input ?? select, "name"), attribute(chosen, "value")];
      }),
  );
}

/** Types into the page and presses a button. As in a browser, only the fields of that button's own form are sent. */
export function pressAs(person, page, label, typed = {}) {
  const form = page.html.match(/<form .*?<\/form>/gs).find((it) => it.includes(`>${label}</button>`));
  const [button] = new RegExp(`<button [^>]*>(?=${label}</button>)`).exec(form);
  const visible = fieldsOf(form.replace(/<input type="hidden"[^>]*>| type="(checkbox|radio)"/g, ""));
  const body = new URLSearchParams({
    ...fieldsOf(form),
    ...Object.fromEntries(Object.entries(typed).filter(([name]) => name in visible)),
    ...(attribute(button, "name") && { [attribute(button, "name")]: attribute(button, "value") }),
  });
  return person.open(ORIGIN + attribute(form, "action"), { method: "POST", body, headers: { origin: ORIGIN } });
}
