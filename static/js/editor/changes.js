// Turning what the editor does into commands for the outbox, and undoing them.

import { newId, waiting } from "../outbox.js";
import * as cursor from "./cursor.js";
import { config, toast } from "./page.js";
import * as sheet from "./sheet.js";
import * as sync from "./sync.js";

const stacks = { undo: config.undo, redo: config.redo };
// How the units looked before and after each action since the page was opened.
const looks = new Map();

function track({ kind, id, target }) {
  for (const name of ["undo", "redo"]) stacks[name] = stacks[name].filter((other) => other !== (target ?? id));
  if (!target) stacks.redo = [];
  stacks[kind === "undo" ? "redo" : "undo"].push(target ?? id);
}
for (const entry of waiting) if (entry.text === config.text) track(entry.command);

export function perform(command, after = [], before = []) {
  command.id ??= newId();
  looks.set(command.id, { undo: before, redo: after });
  track(command);
  sync.send(command, after);
}

export function reverse(kind) {
  const target = stacks[kind].at(-1);
  if (!target) return toast(`no-${kind}`);
  const paints = looks.get(target)?.[kind] ?? [];
  perform({ kind, target }, paints);
  const place = paints[0]?.ids?.[0] ?? paints[0]?.id;
  if (sheet.token(place)) cursor.moveToToken(place);
}

// Each change is {ids, form, marks, seen}, where `seen` are the units that the editor had before
// their eyes. A form of null makes the tokens undecided.
export function decide(changes, method = "single") {
  const id = newId();
  const unpainted = sync.unseenByServer().map((entry) => entry.command).filter((command) => command.kind === "accept");
  const before = sheet.unitsAt(changes.flatMap((change) => change.ids));
  const choices = [];
  const after = [];
  for (const { ids, form, marks = [], seen = sheet.unitsAt(ids) } of changes) {
    const shown = seen.find((unit) => unit.ids.includes(cursor.unit()?.ids[0])) ?? seen[0];
    const offered = shown.candidates.map((candidate) => `${candidate[0]}\n${sheet.extent(shown, candidate)}`);
    const same = shown.form === form && `${shown.ids}` === `${ids}`;
    if (same && sheet.isChecked(shown) && `${[...marks].sort()}` === `${[...shown.marks].sort()}`) continue;
    const asProposed = same && shown.state !== "overridden";
    const rank = asProposed ? 1 : offered.indexOf(`${form}\n${ids}`) + 1 || null;
    const replaces = [...seen.map((unit) => unit.action), ...unpainted.map((command) => command.id)];
    choices.push({
      first: ids[0],
      last: ids.at(-1),
      form,
      marks: marks.reduce((bits, name) => bits | config.marks[name], 0),
      replaces: replaces.filter(Boolean),
      seen: { proposed: shown.form, rank, model_version: shown.version },
    });
    const whole = `${shown.ids}` === `${ids}` ? shown : { ...shown, key: "", ids, candidates: [], parts: partsOf(ids, seen) };
    const state = rank === 1 ? "confirmed" : "overridden";
    after.push(form === null ? sheet.placeholder(ids, shown.form) : { ...whole, form, marks, state, action: id });
  }
  if (choices.length) perform({ kind: "decide", id, method, choices }, after, before);
}

function partsOf(ids, units) {
  const parts = new Map(units.flatMap((unit) => unit.ids.map((id, n) => [id, unit.parts[n]])));
  return ids.map((id) => parts.get(id) ?? null);
}

// Choices that a dialog made, of which only some are on the screen.
export function decideListed(choices, method) {
  if (!choices.length) return;
  const id = newId();
  const onScreen = new Map(sheet.withCatchword().map(sheet.read).map((unit) => [unit.ids[0], unit]));
  const before = [];
  const after = [];
  for (const { first, last, form } of choices) {
    const unit = onScreen.get(first);
    if (unit?.ids.at(-1) !== last || form === null) continue;
    before.push(unit);
    after.push({ ...unit, form, state: form === unit.form ? "confirmed" : "overridden", action: id });
  }
  perform({ kind: "decide", id, method, choices }, after, before);
}

export function correct(id, before, after) {
  if (after === before) return;
  const command = { kind: "correct", token: id, before, after };
  perform(command, after ? [{ id, transcription: after }] : [], [{ id, transcription: before }]);
}
