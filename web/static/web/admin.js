// Two of Django's own widgets lack what a screen reader needs. The second is drawn later, by a script.
const searchbar = document.querySelector("#searchbar");
searchbar?.setAttribute("aria-label", searchbar.labels[0].querySelector("img").alt);

new MutationObserver(() => {
  for (const icon of document.querySelectorAll(".help-tooltip[aria-label]:not([role])")) icon.role = "img";
}).observe(document.documentElement, { childList: true, subtree: true });
