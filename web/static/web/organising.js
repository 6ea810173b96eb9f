// Browsers offer the clipboard only over https, so elsewhere the link is selected and copied the old way.
document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = button.previousElementSibling;
  field.select();
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  button.textContent = button.dataset.copy;
});

// A pause also changes the notice and the button above the part of the dashboard that refreshes itself.
document.addEventListener("htmx:afterSettle", () => {
  if (document.querySelector("#live")?.dataset.paused) location.reload();
});
