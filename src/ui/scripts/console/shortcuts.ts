// A key goes to whatever has it as `data-key`. It presses only what is marked `data-press`, so no one key can pay.

const OFF = "aftercare-shortcuts-off";
const PLACES: Record<string, string> = { i: "/console", t: "/console/tickets" };

const find = <Found extends HTMLElement>(selector: string) => document.querySelector<Found>(selector);

/** From a claim or ticket that has left the list, the page says which comes next. */
function walk(step: 1 | -1): void {
  const rows = [...document.querySelectorAll<HTMLElement>("[data-row]")];
  const at = rows.findIndex((row) => row.hasAttribute("aria-current"));
  if (at < 0) (find("[data-next]") ?? rows[0])?.click();
  else (rows[at + step] ?? (step > 0 ? find("a[rel=next]") : null))?.click();
}

function goTo(target: HTMLElement | null): void {
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  if (target?.hasAttribute("data-press")) target.click();
  else target?.focus();
}

function send(field: HTMLTextAreaElement): void {
  const buttons = [...(field.form?.querySelectorAll<HTMLElement>("button[type=submit]") ?? [])];
  buttons.find((button) => field.compareDocumentPosition(button) & Node.DOCUMENT_POSITION_FOLLOWING)?.click();
}

let last = "";

/** Says whether the key was a shortcut. */
function press(key: string): boolean {
  const place = last === "g" ? PLACES[key] : undefined;
  const target = find(key === "/" ? "#find" : `[data-key="${CSS.escape(key)}"]`);
  last = key;
  if (place) location.assign(place);
  else if (key === "j" || key === "k") walk(key === "j" ? 1 : -1);
  else goTo(target);
  return !!target;
}

addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey, isComposing, repeat } = event;
  if (isComposing || repeat || !(target instanceof HTMLElement) || !find("#shortcuts")) return;
  if (target.matches("textarea, select, input:not([type=checkbox], [type=radio])")) {
    if (key === "Escape") target.blur();
    if (key === "Enter" && (ctrlKey || metaKey) && target instanceof HTMLTextAreaElement) send(target);
  } else if (!ctrlKey && !metaKey && !altKey && !localStorage.getItem(OFF) && press(key)) event.preventDefault();
});

find(".shortcuts-button")?.removeAttribute("hidden");

const toggle = find<HTMLInputElement>("#use-shortcuts");
if (toggle) {
  toggle.checked = !localStorage.getItem(OFF);
  toggle.onchange = () => localStorage.setItem(OFF, toggle.checked ? "" : "yes");
}
