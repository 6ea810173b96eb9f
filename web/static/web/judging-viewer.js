// The evidence pane. Any link into the entry opens here, so that a judge never leaves the sheet.
export const viewer = document.getElementById("viewer");
const within = viewer.dataset.within;
let latest;

export function evidenceOf(item) {
  return [...item.querySelectorAll(`a[href^="${within}files/"]`)];
}

async function load(url) {
  if (url.includes(`${within}images/`)) return Object.assign(new Image(), { src: url, alt: "" });
  try {
    const page = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
    const viewed = page.getElementById("viewed");
    for (const link of viewed.querySelectorAll("a[href]")) link.href = new URL(link.getAttribute("href"), url);
    return viewed;
  } catch {
    return Object.assign(document.createElement("p"), { className: "empty", textContent: viewer.dataset.failed });
  }
}

// Resolves to whether it was shown: a later request wins over a slower one.
export async function show(url, link) {
  document.querySelector(".viewing")?.classList.remove("viewing");
  link?.classList.add("viewing");
  viewer.ariaBusy = "true";
  const request = (latest = load(url));
  const content = await request;
  if (request !== latest) return false;
  viewer.ariaBusy = null;
  viewer.replaceChildren(content);
  const marked = viewer.querySelector(".marked");
  viewer.scrollTop = marked ? marked.offsetTop - viewer.clientHeight / 4 : 0;
  return true;
}

async function enter(url, link) {
  if (!(await show(url, link))) return;
  const first = viewer.querySelector(".source") ? null : viewer.querySelector(".listing a, .quote a");
  (first ?? viewer).focus();
}

document.getElementById("desk").addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link?.pathname.startsWith(within) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  enter(link.href, link);
});

document.getElementById("search").addEventListener("submit", (event) => {
  event.preventDefault();
  enter(`${event.target.action}?${new URLSearchParams(new FormData(event.target))}`);
});

document.getElementById("read").addEventListener("click", () => viewer.focus());
