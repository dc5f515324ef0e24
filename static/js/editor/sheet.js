// The lines on the screen. A unit is the JSON on its first piece; its tokens are never made anew,
// only moved from piece to piece.

import { $ } from "./page.js";

const all = (selector, root = $("lines")) => [...root.querySelectorAll(selector)];

export const token = (id) => $("lines").querySelector(`[data-id="${id}"]`);
export const tokenIds = () => all("[data-id]").map((element) => +element.dataset.id);
export const read = (piece) => JSON.parse(piece.dataset.unit);
export const lineOf = (piece) => piece.closest(".line");
export const isUndecided = (unit) => ["undecided", "doubtful", "passing"].includes(unit.state);
export const isChecked = (unit) => ["confirmed", "overridden"].includes(unit.state);
export const isWord = (piece) => piece.dataset.unit.includes('"isWord":true');
export const original = (ids) => ids.map((id) => token(id)?.textContent).filter((text) => !/^\[.*\]$/.test(text)).join(" ");

// The first piece of each unit, the next screen's catchword included.
export const withCatchword = (root) => all("[data-unit]:not([data-state=page-mark])", root);
export const pieces = (root) => withCatchword(root).filter((piece) => lineOf(piece).id !== "line-catchword");
export const words = (root) => pieces(root).filter(isWord);

// The first piece of the unit that holds a token, if that unit starts on this screen.
export function pieceAt(id) {
  const holder = token(id)?.closest(".unit");
  if (!holder || holder.dataset.unit) return holder;
  const every = all(".unit");
  return every.slice(0, every.indexOf(holder)).findLast((piece) => piece.dataset.unit);
}

export const unitsAt = (ids) => [...new Set(ids.map(pieceAt))].filter(Boolean).map(read);

// The tokens of a candidate, whose extent is counted from its unit's first token.
export function extent(unit, [, , , start, stop]) {
  if (start === 0 && stop === unit.ids.length) return unit.ids;
  const ids = tokenIds();
  const first = ids.indexOf(unit.ids[0]);
  return first + start < 0 || first + stop > ids.length ? null : ids.slice(first + start, first + stop);
}

// Stands in for what the server will propose for tokens that have become undecided.
export const placeholder = (ids, form) => ({
  ids, form, key: "", state: "undecided", marks: [], isWord: true, action: null, version: 0, candidates: [], parts: [form],
});

// Show a unit at once, as the server will. What it cuts off other units becomes undecided.
export function paint(unit) {
  if (unit.transcription) {
    if (token(unit.id)) token(unit.id).textContent = unit.transcription;
    return;
  }
  if (!token(unit.ids[0])) return;
  for (const cut of unitsAt(unit.ids)) {
    for (const [n, id] of cut.ids.entries()) {
      const form = cut.parts[n];
      if (unit.ids.includes(id) || !token(id)) continue;
      place(form === null ? { ...placeholder([id], ""), state: "page-mark", isWord: false } : placeholder([id], form));
    }
  }
  place(unit);
}

function place(unit) {
  const tokens = unit.ids.map(token).filter(Boolean);
  for (const [n, onLine] of [...Map.groupBy(tokens, lineOf).values()].entries()) {
    const piece = wrap(onLine);
    piece.lastChild.textContent = n ? "" : unit.form;
    piece.dataset.state = n ? "rest" : unit.state;
    if (n) continue;
    piece.dataset.unit = JSON.stringify(unit);
    piece.dataset.marks = unit.marks.join(" ");
    const [best] = unit.candidates;
    piece.dataset.percent = unit.state === "doubtful" && best ? `${Math.floor(100 * best[1])}%` : "";
  }
}

// Move tokens of one line into a piece of their own, keeping the order of those around them.
function wrap(tokens) {
  const emptyPiece = () => {
    const span = (className) => Object.assign(document.createElement("span"), { className });
    const piece = span("unit");
    piece.append(span("tokens"), span("form"));
    return piece;
  };
  const holders = [...new Set(tokens.map((element) => element.closest(".unit")))];
  const [piece, tail] = [emptyPiece(), emptyPiece()];
  piece.classList.toggle("commented", holders.some((holder) => holder.matches(".commented")));
  while (tokens.at(-1).nextSibling) tail.firstChild.append(tokens.at(-1).nextSibling);
  tail.dataset.state = "rest";
  holders.at(-1).after(piece, tail);
  piece.firstChild.append(...tokens);
  for (const holder of [...holders, tail]) if (!holder.firstChild.firstChild) holder.remove();
  return piece;
}
