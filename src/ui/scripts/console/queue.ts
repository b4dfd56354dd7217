// A list works without this. It applies a filter as soon as it is picked, and looks after the rows that are selected.

for (const form of document.querySelectorAll<HTMLFormElement>("[data-filters]")) {
  form.querySelector("button")?.setAttribute("hidden", "");
  form.onchange = () => form.submit();
  // Back shows the list as it was, so its filters must be too.
  addEventListener("pageshow", () => form.reset());
}

const PICKED = "aftercare-picked";

/** Opening a row loads another page, so the selection is kept until it is acted on. */
function keepSelection(form: HTMLFormElement, all: HTMLInputElement): void {
  const picks = [...document.querySelectorAll<HTMLInputElement>(".pane-row > input")];
  function show(): string[] {
    const ids = picks.filter(({ checked }) => checked).map(({ value }) => value);
    all.checked = ids.length === picks.length;
    all.indeterminate = !all.checked;
    form.querySelector("[data-picked]")?.replaceChildren(String(ids.length));
    for (const button of form.querySelectorAll("button")) button.disabled = ids.length === 0;
    return ids;
  }
  function restore(): void {
    const kept = sessionStorage.getItem(PICKED)?.split(" ") ?? [];
    for (const pick of picks) pick.checked = kept.includes(pick.value);
    show();
  }
  all.closest("label")?.removeAttribute("hidden");
  all.onchange = () => {
    for (const pick of picks) pick.checked = all.checked;
  };
  form.onsubmit = () => sessionStorage.removeItem(PICKED);
  addEventListener("change", () => sessionStorage.setItem(PICKED, show().join(" ")));
  addEventListener("pageshow", restore);
  restore();
}

const all = document.querySelector<HTMLInputElement>("[data-pick-all]");
if (all?.form) keepSelection(all.form, all);
