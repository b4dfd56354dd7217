// A message goes when the person gets on with her work, and a list stays where she had scrolled it.

for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => document.querySelector(".toast")?.remove());

const list = document.querySelector(".pane-list");

if (list) {
  const SCROLLED = "aftercare list";
  const current = list.querySelector(".pane-row [aria-current]");
  if (current) list.scrollTop = Number(sessionStorage.getItem(SCROLLED));
  current?.scrollIntoView({ block: "nearest" });
  addEventListener("pagehide", () => sessionStorage.setItem(SCROLLED, String(list.scrollTop)));
}
