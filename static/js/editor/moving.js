// The commands that move the cursor.

import * as cursor from "./cursor.js";
import { $ } from "./page.js";
import * as sheet from "./sheet.js";
import * as sync from "./sync.js";

const isDoubtful = (piece) => piece.dataset.state === "doubtful";
const turnScreen = (step, toEnd) => sync.turn({ screen: sync.screen() + step }, "no-screen", toEnd);

function step(direction, target, extend = false) {
  if (target) cursor.moveTo(target, extend);
  else if (!extend) turnScreen(direction, direction < 0);
}

function stepLine(direction, extend) {
  const line = cursor.seekLine(direction);
  const distance = (piece) => Math.abs(piece.offsetLeft - cursor.piece().offsetLeft);
  step(direction, line && sheet.words(line).sort((a, b) => distance(a) - distance(b))[0], extend);
}

function stepDoubtful(direction) {
  const target = cursor.seek(direction, isDoubtful);
  if (target) return cursor.moveTo(target);
  const edge = sheet.pieces().at(direction > 0 ? -1 : 0);
  const from = edge ? sheet.read(edge).ids[0] : $("lines").dataset.token;
  sync.turn({ doubtful: direction > 0 ? "next" : "previous", from }, "no-doubtful");
}

// After a line is confirmed, the next one's first doubtful word is the likeliest to need a key.
export function toNextLine() {
  const line = cursor.seekLine(1);
  step(1, line && (sheet.words(line).find(isDoubtful) ?? sheet.words(line)[0]));
}

// After a word is changed the cursor stays in its line, so that Enter confirms the rest of it.
export function toNextInLine() {
  const next = cursor.seek(1);
  if (next && sheet.lineOf(next) === cursor.line()) cursor.moveTo(next);
  else if (sheet.words(cursor.line()).map(sheet.read).every(sheet.isChecked)) step(1, next);
}

export const commands = {
  next: () => step(1, cursor.seek(1)),
  previous: () => step(-1, cursor.seek(-1)),
  down: () => stepLine(1),
  up: () => stepLine(-1),
  home: () => cursor.moveTo(sheet.words(cursor.line())[0] ?? cursor.piece()),
  end: () => cursor.moveTo(sheet.words(cursor.line()).at(-1) ?? cursor.piece()),
  nextDoubtful: () => stepDoubtful(1),
  previousDoubtful: () => stepDoubtful(-1),
  selectNext: () => step(1, cursor.seek(1), true),
  selectPrevious: () => step(-1, cursor.seek(-1), true),
  selectDown: () => stepLine(1, true),
  nextScreen: () => turnScreen(1),
  previousScreen: () => turnScreen(-1),
  goTo: () => $("go-to").place.select(),
  find: () => $("find").word.select(),
};
