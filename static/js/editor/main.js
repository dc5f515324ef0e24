// From keys and clicks to commands.

import * as cursor from "./cursor.js";
import * as deciding from "./deciding.js";
import * as field from "./field.js";
import * as moving from "./moving.js";
import { $, config, toast } from "./page.js";
import "./panel.js";
import * as sheet from "./sheet.js";
import "./status.js";
import * as sync from "./sync.js";
import * as tools from "./tools.js";

const looking = { ...moving.commands, ...tools.commands };
const needNoUnit = ["nextScreen", "previousScreen", "goTo", "find", "help"];

function run(name, button) {
  if (sync.turning || (!cursor.piece() && !needNoUnit.includes(name))) return;
  if (looking[name]) looking[name]();
  else if (!config.mayEdit) toast("read-only");
  else if (deciding.commands[name]) deciding.commands[name](button);
  else deciding.pick(+name);
}

function nameOf(event) {
  // Windows reports AltGr as Ctrl with Alt. What it types is a plain character.
  const altGr = event.getModifierState("AltGraph");
  if (event.altKey && !altGr) return "";
  const control = (event.ctrlKey || event.metaKey) && !altGr;
  const isSymbol = event.key.length === 1 && !/[\p{L} ]/u.test(event.key);
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  return `${control ? "Ctrl+" : ""}${event.shiftKey && !isSymbol ? "Shift+" : ""}${key}`;
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key === "Escape") return field.leave(), $("sheet").focus({ preventScroll: true });
  if (tools.isOpen() || field.isOpen() || event.isComposing || target.matches("input, select, textarea")) return;
  if (target.matches("a, button, summary") && [" ", "Enter"].includes(key)) return;
  const pressed = nameOf(event);
  const command = /^[1-9]$/.test(pressed) ? pressed : config.keys[pressed];
  if (!command) return;
  event.preventDefault();
  // A key that is held down may move, but must not decide what nobody has read.
  if ((event.repeat && !moving.commands[command]) || (key === "Enter" && tools.hasJustDecided())) return;
  run(command);
});

document.addEventListener("mousedown", (event) => {
  if (event.target.closest("#field") || event.button) return;
  const id = event.target.closest("#lines .unit")?.querySelector("[data-id]").dataset.id;
  field.leave();
  if (!id || !sheet.pieces().includes(sheet.pieceAt(id))) return;
  event.preventDefault();
  $("sheet").focus({ preventScroll: true });
  cursor.moveTo(sheet.pieceAt(id), event.shiftKey);
  if (event.detail === 2) run("edit");
});

$("editor").addEventListener("click", (event) => {
  const button = event.target.closest("[data-do], [data-pick]");
  const command = button?.dataset.do ?? button?.dataset.pick;
  // The second half of a double click would land on the next unit.
  if (!button || (event.detail > 1 && !looking[command] && !["undo", "redo"].includes(command))) return;
  $("sheet").focus({ preventScroll: true });
  run(command, button);
});

for (const [id, ask] of Object.entries({
  "go-to": (values) => sync.turn(values, "no-place"),
  find: (values) => tools.open("find", values),
})) {
  $(id).addEventListener("submit", (event) => {
    event.preventDefault();
    $("sheet").focus({ preventScroll: true });
    ask(Object.fromEntries(new FormData(event.target)));
  });
}

// htmx starts on this event too, and was loaded first.
document.addEventListener("DOMContentLoaded", () => {
  sync.repaint();
  cursor.moveToToken(+$("lines").dataset.token);
  $("sheet").focus({ preventScroll: true });
});
