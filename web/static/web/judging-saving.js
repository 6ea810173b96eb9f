// Saves go one at a time, each naming the revision that it was made on, so that a stale tab is refused.
const status = document.getElementById("saving");
const trouble = document.getElementById("trouble");
const token = document.querySelector("#finish [name=csrfmiddlewaretoken]").value;
const items = [...document.querySelectorAll(".item")];
const saved = new Map(items.map((item) => [item, contentOf(item)]));
const timers = new Map();
const PAUSE_MS = 800;
const PATIENCE_MS = 40_000;
let revision = Number(document.getElementById("desk").dataset.revision);
let queue = Promise.resolve();
let waiting = 0;
let toldOfUnknown = false;

function contentOf(item) {
  const fields = new URLSearchParams(new FormData(item));
  fields.delete("revision");
  return fields.toString();
}

function isUnsaved(item) {
  return contentOf(item) !== saved.get(item);
}

function tell(message, { outdated = false } = {}) {
  trouble.hidden = !message;
  trouble.querySelector("span").textContent = message;
  trouble.querySelector("a").hidden = !outdated;
}

async function post(form, content) {
  // A fact belongs to every judge, and so has a revision of its own.
  const own = form.elements.revision;
  const body = new URLSearchParams(`${content}&revision=${own ? own.value : revision}`);
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(form.action, { method: "POST", headers: { "X-CSRFToken": token }, body, signal });
    const reply = await response.json();
    if (response.ok && own) own.value = Number(own.value) + 1;
    else if (response.ok) revision += 1;
    return { ...reply, outdated: response.status === 409 };
  } catch {
    return { fault: trouble.dataset.offline };
  }
}

function redraw(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const part of page.querySelectorAll("[data-live]")) document.getElementById(part.id)?.replaceWith(part);
}

async function send(item) {
  const content = contentOf(item);
  const reply = content === saved.get(item) ? {} : await post(item, content);
  item.querySelector(".fault").textContent = reply.fault ?? "";
  if (reply.live) {
    saved.set(item, content);
    redraw(reply.live);
  }
  const failed = reply.fault ? item : items.find((each) => each.querySelector(".fault").textContent);
  if (!failed) tell("");
  else if (failed === item) tell(`${item.ariaLabel}: ${reply.fault}`, reply);
}

export function save(item) {
  clearTimeout(timers.get(item));
  if (!isUnsaved(item) && !waiting && !item.querySelector(".fault").textContent) return;
  waiting += 1;
  status.dataset.state = "busy";
  queue = queue.then(async () => {
    await send(item);
    waiting -= 1;
    if (!waiting) status.dataset.state = document.querySelector(".fault:not(:empty)") ? "failed" : "saved";
  });
}

export function saveSoon(item) {
  status.dataset.state = "busy";
  clearTimeout(timers.get(item));
  timers.set(item, setTimeout(() => save(item), PAUSE_MS));
}

// Resolves to the item that stands in the way, if one does.
export async function finish(form) {
  if (form.ariaBusy) return null;
  form.ariaBusy = "true";
  items.filter(isUnsaved).forEach(save);
  await queue;
  const unsaved = items.find(isUnsaved);
  const due = document.querySelector(".item:has([data-proposal][data-due])");
  const unknown = !due && !toldOfUnknown && document.querySelector(".item:has([data-due])");
  let reply;
  if (unsaved) reply = { fault: trouble.dataset.unsaved };
  else if (unknown) {
    toldOfUnknown = true;
    reply = { fault: trouble.dataset.unknown };
  } else reply = await post(form, "");
  if (reply.next) return location.assign(reply.next);
  form.ariaBusy = null;
  if (trouble.querySelector("a").hidden) tell(reply.fault, reply);
  return unsaved || due || unknown;
}

trouble.querySelector("a").addEventListener("click", () => items.forEach((item) => saved.set(item, contentOf(item))));

window.addEventListener("beforeunload", (event) => {
  if (items.some(isUnsaved)) event.preventDefault();
});
