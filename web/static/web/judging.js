// The judge's desk: moving through the sheet, and deciding, by keyboard.
import { finish, save, saveSoon } from "./judging-saving.js";
import { evidenceOf, show, viewer } from "./judging-viewer.js";

const items = [...document.querySelectorAll(".item")];
let current;

function open(item) {
  if (item === current) return;
  current?.classList.remove("current");
  current = item;
  item.classList.add("current");
  const [first] = evidenceOf(item);
  if (first) show(first.href, first);
}

function goTo(item) {
  open(item);
  item.focus({ preventScroll: true });
  item.scrollIntoView({ block: "nearest" });
  item.firstElementChild.scrollIntoView({ block: "nearest" }); // of a tall item, the name matters most
}

function move(by) {
  goTo(items[items.indexOf(current) + by] ?? current);
}

function showNextEvidence() {
  const links = evidenceOf(current);
  const link = links[(links.findIndex((each) => each.matches(".viewing")) + 1) % links.length];
  if (link) show(link.href, link);
}

function edit(field) {
  if (!field?.checkVisibility()) return false;
  field.focus();
  if (field.name !== "comment") field.select();
  return true;
}

function proposalOf(item) {
  return item.querySelector("[data-proposal]")?.dataset.proposal;
}

function needsReason(item) {
  const { points, answer, reason } = item.elements;
  if (!reason || reason.value.trim()) return false;
  if (answer) return answer.value !== "";
  return Boolean(proposalOf(item) && points.value.trim()) && Number(points.value) !== Number(proposalOf(item));
}

function saveAndGoOn() {
  if (needsReason(current)) return edit(current.elements.reason);
  save(current);
  move(1);
}

function accept() {
  if (!proposalOf(current) || current.querySelector("[data-ruled]")) return;
  current.elements.points.value = proposalOf(current);
  current.elements.reason.value = "";
  saveAndGoOn();
}

function answer(choice) {
  // An earlier answer's reason does not support another answer.
  if (!choice.checked) current.elements.reason.value = "";
  choice.checked = true;
  edit(current.elements.reason);
}

// In a list of files or hits, j and k move between the links.
function moveInViewer(by) {
  const links = [...viewer.querySelectorAll("a")];
  if (viewer.querySelector(".source") || !links.length) return viewer.scrollBy(0, by * 120);
  links[links.indexOf(document.activeElement) + by]?.focus();
}

function commandFor(key, target) {
  const step = { j: 1, k: -1 }[key];
  if (step) return () => (viewer.contains(target) ? moveInViewer(step) : move(step));
  const choice = current.querySelector(`[data-answer="${CSS.escape(key)}"]`);
  if (choice) return () => answer(choice);
  if (key === "a") return accept;
  if (key === "e") return showNextEvidence;
  if (key === "c") return () => edit(current.elements.comment);
  if (key === "r") return () => edit(current.elements.reason);
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  return control && (() => (control.matches("input") ? edit(control) : control.click()));
}

function valueField(item) {
  return item.querySelector("[name=points], [name=answer]:not([type=radio])");
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const typing = target.matches("input:not([type=radio]), textarea");
  let command;
  if (key === "Escape") command = () => goTo(current);
  else if (key === "Enter" && !event.shiftKey && target.matches(".item, .item :is(input, textarea)")) {
    const unanswered = target === current && current.querySelector("[data-due]") && valueField(current)?.value === "";
    command = unanswered ? () => edit(valueField(current)) : saveAndGoOn;
  } else if (typing) return;
  else if (/^\d$/.test(key) && valueField(current)) edit(valueField(current)); // the digit then lands in the field
  else command = commandFor(key, target);
  if (command) {
    event.preventDefault();
    command();
  }
});

for (const item of items) {
  item.addEventListener("focusin", () => open(item));
  item.addEventListener("submit", (event) => event.preventDefault());
  item.addEventListener("input", (event) => event.target.name === "comment" && saveSoon(item));
  // While a reason is being written, the change that it explains waits for it.
  item.addEventListener("focusout", (event) => (item.contains(event.relatedTarget) && needsReason(item)) || save(item));
  item.elements.accept?.addEventListener("click", accept);
}

document.getElementById("finish").addEventListener("submit", async (event) => {
  event.preventDefault();
  const obstacle = await finish(event.target);
  if (obstacle) goTo(obstacle);
});

const start = document.querySelector(".item:has([data-due])") ?? items[0];
open(start);
start.focus({ preventScroll: start === items[0] }); // the flags above the first item stay in sight
if (!evidenceOf(current).length) show(document.querySelector('[data-key="f"]').href);
