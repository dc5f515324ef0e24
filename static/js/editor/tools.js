// The dialogs: concordance, lists, threshold and help. HTMX fills them.

import * as outbox from "../outbox.js";
import { decideListed, perform } from "./changes.js";
import * as cursor from "./cursor.js";
import { $, clone, toast, url } from "./page.js";
import * as sheet from "./sheet.js";
import * as sync from "./sync.js";

const [dialog, body] = [$("tool"), $("tool-body")];
const DOUBLE_PRESS_MS = 300;
let closedAt = -Infinity;

export const isOpen = () => dialog.open;
// A second Enter that was meant for the dialog must not confirm a line behind it.
export const hasJustDecided = () => performance.now() - closedAt < DOUBLE_PRESS_MS;

function fill(template) {
  body.replaceChildren(clone(template));
  if (!dialog.open) dialog.showModal();
  (body.querySelector("[autofocus]") ?? body).focus();
}

function close() {
  dialog.close();
  $("sheet").focus({ preventScroll: true });
}

export async function open(name, values = {}) {
  fill("loading");
  await outbox.drained();
  if (!dialog.open) return;
  await htmx.ajax("GET", url(name), { source: body, target: body, values }).catch(() => {});
  if (dialog.open && body.querySelector("#tool-title.muted")) close(), toast("no-server");
}

function choicesIn(form) {
  return [...form.querySelectorAll("[data-choices]")].flatMap((input) => {
    const choices = JSON.parse(input.dataset.choices);
    if (input.type === "checkbox") return input.checked ? choices : [];
    return choices.map((choice) => ({ ...choice, form: input.value }));
  });
}

function countTicked() {
  if ($("ticked")) $("ticked").textContent = choicesIn($("occurrences")).length;
}

body.addEventListener("htmx:afterSettle", () => {
  countTicked();
  (body.querySelector("[autofocus]") ?? body).focus();
});
body.addEventListener("change", countTicked);

body.addEventListener("submit", (event) => {
  const { method, then } = event.target.dataset;
  if (!method) return;
  event.preventDefault();
  // The ticks belong to the form that was asked for, not to one that is still being typed.
  if ($("asked") && $("asked").elements.form.value !== $("asked").elements.form.defaultValue) return;
  const scope = $("asked")?.elements.scope.value ?? "text";
  decideListed(choicesIn(event.target), method);
  if (["work", "consistency", "threshold"].includes(then)) return open(then, { scope });
  closedAt = performance.now();
  close();
});

body.addEventListener("click", (event) => {
  const { go, threshold, revision } = event.target.closest("a, button")?.dataset ?? {};
  if (event.target.closest("#tick-all")) {
    const boxes = [...body.querySelectorAll("[type=checkbox]")];
    const ticking = boxes.some((box) => !box.checked);
    for (const box of boxes) box.checked = ticking;
    countTicked();
  } else if (threshold) {
    perform({ kind: "accept", threshold: +threshold, revision: +revision });
    open("threshold");
  } else if (go && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    close();
    if (sheet.pieces().includes(sheet.pieceAt(go))) cursor.moveToToken(go);
    else sync.turn({ token: go }, "no-place");
  }
});

dialog.addEventListener("keydown", (event) => {
  const { target, key } = event;
  event.stopPropagation();
  if (key === "Escape") return event.preventDefault(), close();
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || target.matches("select")) return;
  if (key === "Enter" && event.repeat) return event.preventDefault();
  const typing = target.matches("input:not([type=checkbox])");
  const step = { ArrowDown: 1, ArrowUp: -1, Enter: typing && "row" in target.dataset && 1 }[key];
  const rows = [...body.querySelectorAll("[data-row]:not(:disabled)")];
  const shortcut = [...body.querySelectorAll("[data-key]")].find(({ dataset }) => !typing && dataset.key === key);
  if (step && rows.length) rows[Math.max(0, Math.min(rows.indexOf(target) + step, rows.length - 1))].focus();
  else if (shortcut?.matches("input")) shortcut.focus(), shortcut.setSelectionRange(99, 99);
  else if (shortcut) shortcut.click();
  else return;
  event.preventDefault();
});

export const commands = {
  occurrences: () => open("occurrences", { token: cursor.unit().ids[0], form: cursor.unit().form.slice(0, 200) }),
  work: () => open("work"),
  threshold: () => open("threshold"),
  consistency: () => open("consistency"),
  help: () => fill("help"),
};
