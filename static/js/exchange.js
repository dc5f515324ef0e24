// Sending files in parts, with progress; and the download page's totals.

import { csrfToken } from "./csrf.js";

// As in antikva/exchange/stored.py.
const PART_BYTES = 4 * 2 ** 20;

const $ = (id) => document.getElementById(id);

async function sendFile(file, onProgress) {
  let stored;
  for (let part = 0; !stored || part < stored.parts; part++) {
    const query = new URLSearchParams(stored ? { file: stored.file, part } : { name: file.name, size: file.size });
    const body = file.slice(part * PART_BYTES, (part + 1) * PART_BYTES);
    const headers = { "X-CSRFToken": csrfToken(), "Content-Type": "application/octet-stream" };
    const response = await fetch(`${$("files").dataset.parts}?${query}`, { method: "POST", headers, body });
    stored = await response.json();
    onProgress(body.size);
  }
  return stored.file;
}

async function sendFirst(event) {
  const form = event.target;
  const files = [...$("files").files];
  if (!files.length) return;
  event.preventDefault();
  const button = form.querySelector("button.primary");
  const max = files.reduce((sum, file) => sum + file.size, 1);
  Object.assign($("sending"), { hidden: false, max, value: 0 });
  button.disabled = $("not-sent").hidden = true;
  try {
    const ids = [];
    for (const file of files) ids.push(await sendFile(file, (bytes) => ($("sending").value += bytes)));
    form.elements.sent.value = ids.join();
    $("files").value = "";
    form.submit();
  } catch {
    $("not-sent").hidden = false;
  }
  button.disabled = false;
  $("sending").hidden = true;
}

async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((found, failed) => entry.file(found, failed))];
  const reader = entry.createReader();
  const files = [];
  for (let some; (some = await new Promise((found, failed) => reader.readEntries(found, failed))).length; ) {
    for (const inner of some) if (!/^\.|^Thumbs\.db$/.test(inner.name)) files.push(...(await filesIn(inner)));
  }
  return files;
}

// What is dropped anywhere on the page, folders too, joins what was chosen before.
async function takeDropped(event) {
  document.body.classList.remove("dragging");
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  const dropped = items.map((item) => (item.webkitGetAsEntry() ? filesIn(item.webkitGetAsEntry()) : item.getAsFile()));
  const all = new DataTransfer();
  for (const file of [...$("files").files, ...(await Promise.all(dropped)).flat()]) all.items.add(file);
  $("files").files = all.files;
}

if ($("files")) {
  $("files").form.addEventListener("submit", sendFirst);
  document.addEventListener("drop", takeDropped);
  document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
}

function showTotals() {
  const boxes = [...document.querySelectorAll("[name=texts]:enabled")];
  const ticked = boxes.filter((box) => box.checked);
  const [units, unchecked] = ["units", "unchecked"].map((name) => ticked.reduce((sum, box) => sum + +box.dataset[name], 0));
  const language = document.documentElement.lang;
  const said = {
    units: units.toLocaleString(language),
    unchecked: unchecked.toLocaleString(language),
    share: `${Math.ceil((100 * unchecked) / units)}%`,
  };
  $("unchecked").textContent = $("unchecked").dataset.sentence.replace(/\{(\w+)\}/g, (_, name) => said[name]);
  $("unchecked").hidden = !unchecked;
  $("all").checked = ticked.length === boxes.length;
}

if ($("download")) {
  $("download").addEventListener("change", ({ target }) => {
    if (target === $("all")) for (const box of document.querySelectorAll("[name=texts]:enabled")) box.checked = target.checked;
    showTotals();
  });
  addEventListener("pageshow", showTotals);
}

document.addEventListener("htmx:load", ({ target }) => target.querySelector("[data-at-once]")?.click());
