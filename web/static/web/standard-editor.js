// The Standard editor: line numbers, jumping to a problem, and the dialogs that change the text.
const form = document.getElementById("standard");
const source = document.getElementById("id_source");
const gutter = document.getElementById("gutter");
const dialog = document.getElementById("tool");
const offline = document.getElementById("offline");
let unsaved = "unsaved" in form.dataset;

function drawGutter() {
  const faulty = new Set([...form.querySelectorAll("[data-line]")].map((button) => +button.dataset.line));
  const count = source.value.split("\n").length;
  const parts = [""];
  for (let line = 1; line <= count; line++) {
    if (faulty.has(line)) {
      parts.push(Object.assign(document.createElement("mark"), { textContent: line }), "\n");
    } else {
      parts[parts.length - 1] += `${line}\n`;
    }
  }
  gutter.replaceChildren(...parts);
  gutter.scrollTop = source.scrollTop;
}

function selectLine(number) {
  const lines = source.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  source.focus();
  source.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
  source.scrollTop = (number - 4) * parseFloat(getComputedStyle(source).lineHeight);
}

function fill(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function showTool() {
  const result = document.getElementById("new-source");
  if (result) {
    dialog.close();
    fill(source, result.value);
    source.scrollTop = 0;
  } else if (!dialog.open) {
    dialog.showModal();
  }
}

source.addEventListener("scroll", () => (gutter.scrollTop = source.scrollTop));
source.addEventListener("input", drawGutter);
form.addEventListener("input", (event) => (unsaved ||= event.target.name !== "showing"));
form.addEventListener("submit", () => (unsaved = false));
window.addEventListener("beforeunload", (event) => {
  if (unsaved && source.value.trim()) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  if (target.dataset.line) selectLine(+target.dataset.line);
  if (target.dataset.tag) fill(document.getElementById("id_tags"), target.dataset.tag);
  if ("close" in target.dataset) dialog.close();
});

// After a session ends, the answer is the sign-in page, which must not land in the preview.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const signedOut = new URL(detail.xhr.responseURL).pathname !== detail.pathInfo.requestPath;
  offline.hidden = !(signedOut || detail.isError);
  if (signedOut) detail.shouldSwap = false;
});
document.addEventListener("htmx:sendError", () => (offline.hidden = false));
document.addEventListener("htmx:afterSwap", ({ target }) => (target === dialog ? showTool() : drawGutter()));

drawGutter();
