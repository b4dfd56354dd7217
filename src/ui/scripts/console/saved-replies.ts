// Puts a saved reply where the cursor is.

function offer(picker: HTMLDetailsElement) {
  const field = document.getElementById(picker.dataset.into ?? "") as HTMLTextAreaElement;
  const search = picker.querySelector("input");
  const rows = [...picker.querySelectorAll("li")];
  if (!search) return;

  for (const row of rows) {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.append(...row.childNodes);
    row.append(button);
    button.onclick = () => {
      picker.open = false;
      field.focus();
      field.setRangeText(button.lastChild?.textContent ?? "", field.selectionStart, field.selectionEnd, "end");
      field.dispatchEvent(new Event("input", { bubbles: true }));
    };
  }

  const narrow = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const row of rows) row.hidden = !words.every((word) => row.textContent?.toLowerCase().includes(word));
  };
  search.hidden = false;
  search.oninput = narrow;
  search.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // It would otherwise send the form that the picker is in.
    event.preventDefault();
    picker.querySelector<HTMLElement>("li:not([hidden]) button")?.click();
  };
  picker.onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    picker.open = false;
    picker.querySelector("summary")?.focus();
  };
  picker.ontoggle = () => {
    search.value = "";
    narrow();
    if (picker.open) search.focus();
  };
}

for (const picker of document.querySelectorAll<HTMLDetailsElement>(".saved-replies")) offer(picker);
