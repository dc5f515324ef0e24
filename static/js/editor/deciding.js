// The commands that change something.

import { correct, decide, perform, reverse } from "./changes.js";
import * as cursor from "./cursor.js";
import * as field from "./field.js";
import * as moving from "./moving.js";
import { $, config, toast } from "./page.js";
import * as sheet from "./sheet.js";

const selected = () => cursor.selection().map(sheet.read);
const selectedWords = () => (selected().length > 1 ? selected().filter((unit) => unit.isWord) : selected());
const changed = (unit, change) => ({ ids: unit.ids, form: unit.form, marks: unit.marks, seen: [unit], ...change });
const isCapital = (form) => form[0] !== form[0]?.toLowerCase();
const withFirst = (form, change) => form.replace(/\p{L}/u, (letter) => letter[change]());

function confirm(units, method) {
  decide(units.filter((unit) => !sheet.isChecked(unit)).map((unit) => changed(unit)), method);
}

// A form with one word for each token undoes their join.
function give(unit, ids, form, seen = sheet.unitsAt(ids)) {
  const words = form.split(" ");
  const supplies = form.includes("[") && !sheet.original(ids).includes("[");
  const marks = [...new Set([...unit.marks, ...(supplies ? ["emended"] : [])])];
  const apart = ids.length > 1 && words.length === ids.length && !supplies && !seen.some((s) => s.parts.includes(null));
  decide(apart ? ids.map((id, n) => ({ ids: [id], form: words[n], marks, seen })) : [{ ids, form, marks, seen }]);
}

export function pick(number) {
  const unit = cursor.unit();
  const candidate = unit.candidates[number - 1];
  const ids = candidate && sheet.extent(unit, candidate);
  if (!ids) return;
  give(unit, ids, candidate[0]);
  cursor.moveToToken(ids.at(-1));
  moving.toNextInLine();
}

function type(value, caret) {
  const unit = cursor.unit();
  const save = (form) => {
    give(unit, unit.ids, form.replace(/ ?\[\]/, ""), [unit]);
    cursor.moveToToken(unit.ids.at(-1));
    moving.toNextInLine();
  };
  field.open("form", value ?? unit.form, save, caret);
}

function join() {
  const pieces = cursor.selection();
  const following = sheet.withCatchword();
  if (pieces.length === 1) pieces.push(following[following.indexOf(pieces[0]) + 1]);
  if (!pieces.at(-1) || !sheet.isWord(pieces.at(-1))) return toast("no-join");
  const units = pieces.map(sheet.read);
  const all = sheet.tokenIds();
  const ids = all.slice(all.indexOf(units[0].ids[0]), all.indexOf(units.at(-1).ids.at(-1)) + 1);
  const offers = units.flatMap((unit) => unit.candidates.filter((c) => `${sheet.extent(unit, c)}` === `${ids}`));
  const glued = units.map(({ form }, n) => (n ? form.toLowerCase() : form)).reduce((a, b) => a.replace(/[-=¬]$/, "") + b);
  const form = offers.map(([text]) => text).find((text) => !text.includes(" ")) ?? glued;
  decide([{ ids, form, marks: units[0].marks, seen: units }]);
  cursor.moveToToken(ids[0]);
}

function split() {
  const unit = cursor.unit();
  if (unit.ids.length > 1) {
    const parts = unit.ids.map((id, n) => changed(unit, { ids: [id], form: unit.parts[n] }));
    return decide(parts.filter(({ form }) => form !== null));
  }
  const apart = unit.candidates.find(([text, , , start, stop]) => text.includes(" ") && start === 0 && stop === 1);
  if (apart && apart[0] !== unit.form) decide([changed(unit, { form: apart[0] })]);
  else type();
}

function punctuation() {
  const next = cursor.seek(1, () => true);
  if (cursor.unit().isWord && next && !sheet.isWord(next)) cursor.moveTo(next);
  type(undefined, cursor.unit().isWord ? 0 : "all");
}

function mark(name) {
  const units = selectedWords();
  const removing = units.every((unit) => unit.marks.includes(name));
  decide(
    units.map((unit) => {
      const marks = [...unit.marks.filter((other) => other !== name), ...(removing ? [] : [name])];
      const form = name !== "foreign" ? unit.form : removing ? null : sheet.original(unit.ids);
      return changed(unit, { marks, form });
    }),
  );
}

// The tokens of a unit are corrected one after the other.
function transcribe([id, ...rest]) {
  const before = sheet.token(id).textContent;
  field.open("transcription", before, (after) => {
    correct(id, before, after);
    if (rest.length) transcribe(rest);
  });
}

function comment(thread) {
  const token = cursor.unit().ids[0];
  field.open("comment", "", (body) => {
    if (!body) return;
    perform({ kind: "comment", token, body, thread });
    sheet.pieceAt(token).classList.add("commented");
  });
}

// The thread that a button is in, or else the unit's open one.
const threadOf = (button) => (button?.closest(".thread") ?? $("details").querySelector(".thread:not(.resolved)"))?.dataset.thread;

export const commands = {
  confirm() {
    confirm(selectedWords(), "single");
    cursor.moveTo(cursor.selection().at(-1));
    moving.commands.next();
  },
  confirmLine() {
    confirm(sheet.words(cursor.line()).map(sheet.read), "line");
    moving.toNextLine();
  },
  confirmParagraph() {
    const words = cursor.restOfParagraph().flatMap((line) => sheet.words(line));
    const last = words.length && sheet.read(words.at(-1)).ids[0];
    confirm(words.map(sheet.read), "line");
    if (last) cursor.moveToToken(last);
    moving.toNextLine();
  },
  edit: () => type(),
  retype: () => type(undefined, "all"),
  supply: () => type(`${cursor.unit().form} []`, 1),
  join,
  split,
  punctuation,
  capital() {
    const change = isCapital(cursor.unit().form) ? "toLowerCase" : "toUpperCase";
    decide(selectedWords().map((unit) => changed(unit, { form: withFirst(unit.form, change) })));
  },
  drop: () => decide(selected().map((unit) => changed(unit, { form: "" }))),
  reopen: () => decide(selected().filter((unit) => !sheet.isUndecided(unit)).map((unit) => changed(unit, { form: null }))),
  correct: () => transcribe(cursor.unit().ids.filter((_, n) => cursor.unit().parts[n] !== null)),
  comment: (button) => comment(threadOf(button)),
  resolve(button) {
    const thread = threadOf(button);
    if (thread) perform({ kind: "comment", token: cursor.unit().ids[0], thread, resolves: true });
  },
  undo: () => reverse("undo"),
  redo: () => reverse("redo"),
  ...Object.fromEntries(Object.keys(config.marks).map((name) => [name, () => mark(name)])),
};
