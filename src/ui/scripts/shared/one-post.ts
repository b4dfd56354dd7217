// Shows that a post is on its way, and spares a double tap its second request.

/** A post that was stopped leaves the page as it is, so the form must open again by itself. */
const PATIENCE_MS = 10_000;

addEventListener("submit", (event) => {
  const form = event.target as HTMLFormElement;
  if (event.defaultPrevented || form.method !== "post") return;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  const reopen = () => form.removeAttribute("aria-busy");
  setTimeout(reopen, PATIENCE_MS);
  addEventListener("pagehide", reopen);
});
