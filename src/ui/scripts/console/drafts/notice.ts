import type { Typed } from "./store.ts";

export type Action = [label: string, act: () => void];

function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className: string, ...children: (Node | string)[]) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** Says what became of a draft, and shows the parts of it that are not in their fields. */
export function noticeOf(text: string, apart: Typed[], actions: Action[]): HTMLElement {
  const notice = element("div", `notice kept ${apart.length ? "" : "calm"}`, element("p", "", text));
  notice.role = "status";
  for (const { label, value, isText } of apart)
    notice.append(element("div", "kept-text", element("strong", "", label), isText ? element("p", "said", value) : ""));
  for (const [label, act] of actions) {
    const button = Object.assign(element("button", "link", label), { type: "button" });
    button.onclick = () => {
      act();
      notice.remove();
    };
    notice.append(button);
  }
  return notice;
}
