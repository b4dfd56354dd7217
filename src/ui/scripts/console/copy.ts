for (const button of document.querySelectorAll<HTMLButtonElement>("[data-copied]")) {
  button.hidden = false;
  button.onclick = async () => {
    await navigator.clipboard.writeText(button.previousElementSibling?.textContent ?? "");
    button.textContent = button.dataset.copied ?? "";
  };
}
