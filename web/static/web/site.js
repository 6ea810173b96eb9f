// A form with data-confirm asks first; one with data-slow shows that it is working, and is sent once.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.ariaBusy || (form.dataset.confirm && !confirm(form.dataset.confirm))) {
    event.preventDefault();
  } else if ("slow" in form.dataset) {
    form.ariaBusy = "true";
  }
});

// The back button brings a page back as it was left.
window.addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});
