// A list works without this. It applies a filter as soon as it is picked, and counts the rows that are selected.

for (const form of document.querySelectorAll<HTMLFormElement>("[data-filters]")) {
  form.querySelector("button")?.setAttribute("hidden", "");
  form.onchange = () => form.submit();
  // Back shows the list as it was, so its filters must be too.
  addEventListener("pageshow", () => form.reset());
}

const picks = [...document.querySelectorAll<HTMLInputElement>(".pane-row input[type=checkbox]")];
const all = document.querySelector<HTMLInputElement>("[data-pick-all]");

function showPicked(): void {
  const { length } = picks.filter(({ checked }) => checked);
  document.querySelector("[data-picked]")?.replaceChildren(String(length));
  if (all) Object.assign(all, { checked: length === picks.length, indeterminate: length > 0 && length < picks.length });
}

if (all) {
  all.closest("label")?.removeAttribute("hidden");
  all.onchange = () => {
    for (const pick of picks) pick.checked = all.checked;
  };
  addEventListener("change", showPicked);
  addEventListener("pageshow", showPicked);
}
