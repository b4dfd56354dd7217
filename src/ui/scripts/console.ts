// Every page works without this. It only adds copying, and spares a double click its second request.

import "./console/saved-replies.ts";

for (const button of document.querySelectorAll<HTMLButtonElement>("[data-copied]")) {
  button.hidden = false;
  button.onclick = async () => {
    await navigator.clipboard.writeText(button.previousElementSibling?.textContent ?? "");
    button.textContent = button.dataset.copied ?? "";
  };
}

const DOUBLE_CLICK_MS = 2000;
let sentAt = -Infinity;

addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < DOUBLE_CLICK_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});

for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => document.querySelector(".toast")?.remove());
