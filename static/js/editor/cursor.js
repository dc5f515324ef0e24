// The current unit and the selection. They are kept as token ids, which outlive any swap.

import { $ } from "./page.js";
import * as sheet from "./sheet.js";

let at = 0;
let anchor = 0;

export const events = new EventTarget();
export const piece = () => sheet.pieceAt(at);
export const unit = () => piece() && sheet.read(piece());
export const line = () => sheet.lineOf(piece());

export function selection() {
  const pieces = sheet.pieces();
  const ends = [piece(), sheet.pieceAt(anchor) ?? piece()].map((end) => pieces.indexOf(end));
  return pieces.slice(Math.min(...ends), Math.max(...ends) + 1);
}

export function moveTo(target, extend = false) {
  at = sheet.read(target).ids[0];
  if (!extend) anchor = at;
  show();
  target.scrollIntoView({ block: "nearest" });
}

// Go to a token or, if no unit can be chosen there, to the first word after it.
export function moveToToken(id) {
  const pieces = sheet.pieces();
  const exact = sheet.pieceAt(id);
  const follows = (other) => sheet.token(id)?.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
  const target = pieces.includes(exact) ? exact : (sheet.words().find(follows) ?? pieces.at(-1));
  if (target) moveTo(target);
}

export function show() {
  for (const marked of $("lines").querySelectorAll(".current, .selected")) {
    marked.classList.remove("current", "selected");
  }
  if (!piece()) return sheet.token(at) && moveToToken(at);
  for (const selected of selection()) selected.classList.add("selected");
  for (const id of unit().ids) sheet.token(id)?.closest(".unit").classList.add("current");
  line().classList.add("current");
  events.dispatchEvent(new Event("shown"));
}

// The nearest unit that passes the test, after the cursor or before it.
export function seek(direction, test = sheet.isWord) {
  const pieces = direction > 0 ? sheet.pieces() : sheet.pieces().reverse();
  return pieces.slice(pieces.indexOf(piece()) + 1).find(test);
}

export function seekLine(direction) {
  const here = line();
  const found = seek(direction, (other) => sheet.isWord(other) && sheet.lineOf(other) !== here);
  return found && sheet.lineOf(found);
}

// The lines from the cursor's to the end of its paragraph, as far as they can be seen.
export function restOfParagraph() {
  const bottom = $("sheet").querySelector("footer").getBoundingClientRect().top;
  const belongs = (next) => !next.matches(".paragraph") && next.getBoundingClientRect().bottom <= bottom;
  const lines = [line()];
  for (let next; (next = lines.at(-1).nextElementSibling) && belongs(next); ) lines.push(next);
  return lines;
}
