// The one place to type: a form, a transcription or a comment. It floats under the current unit.

import * as cursor from "./cursor.js";
import { $, say } from "./page.js";

const input = $("typed");
let session = null;

export const isOpen = () => Boolean(session);

// `caret` counts from the end; "all" selects the whole value.
export function open(kind, value, save, caret = 0) {
  session = { kind, value, save };
  $("field").dataset.kind = kind;
  $("field-label").textContent = say(`field-${kind}`);
  $("completions").replaceChildren();
  $("field").hidden = false;
  const [unit, field] = [cursor.piece(), $("field")].map((element) => element.getBoundingClientRect());
  const fitsBelow = unit.bottom + field.height + 60 < innerHeight;
  $("field").style.left = `${Math.max(8, Math.min(unit.left - 8, innerWidth - field.width - 8))}px`;
  $("field").style.top = fitsBelow ? `${unit.bottom + 4}px` : "auto";
  $("field").style.bottom = fitsBelow ? "auto" : `${innerHeight - unit.top + 4}px`;
  input.value = value;
  input.focus();
  if (caret === "all") input.select();
  else input.setSelectionRange(value.length - caret, value.length - caret);
}

function close(saving) {
  const { save } = session;
  session = null;
  $("field").hidden = true;
  $("sheet").focus({ preventScroll: true });
  if (saving) save(input.value.trim().replace(/\s+/g, " "));
}

// A click elsewhere keeps what was typed.
export const leave = () => session && close(input.value !== session.value);

$("field").addEventListener("submit", (event) => {
  event.preventDefault();
  if (session) close(true);
});

$("field").addEventListener("keydown", (event) => {
  event.stopPropagation();
  if (event.isComposing) return;
  if (event.key === "Escape") return close(false);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const offered = [...$("completions").children];
  if (!step || !offered.length) return;
  event.preventDefault();
  const chosen = offered.findIndex((button) => button.matches(".chosen"));
  const next = offered.at(chosen < 0 ? Math.min(step, 0) : (chosen + step) % offered.length);
  for (const button of offered) button.classList.toggle("chosen", button === next);
  input.value = next.value;
});

input.addEventListener("input", () => session.kind === "form" && htmx.trigger($("completions"), "show"));

$("completions").addEventListener("click", ({ target }) => {
  if (!target.value) return;
  input.value = target.value;
  close(true);
});

$("palette").addEventListener("click", ({ target }) => {
  if (!target.value) return;
  input.setRangeText(target.value, input.selectionStart, input.selectionEnd, "end");
  input.focus();
});
