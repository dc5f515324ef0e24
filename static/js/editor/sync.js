// The screen is what the server last sent, with the changes that it has not yet seen painted on.

import * as outbox from "../outbox.js";
import * as cursor from "./cursor.js";
import { $, config, toast, url } from "./page.js";
import * as sheet from "./sheet.js";

const POLL_MS = 2000;
// Changes that are stored, but that no lines from the server have yet included.
let answered = [];
let wantsAllLines = false;
let heldLine = null;
let polling = setTimeout(refresh, POLL_MS);

export let turning = false;

const revision = () => +$("lines").dataset.revision;
export const screen = () => +$("lines").dataset.screen;
export const unseenByServer = () => [...answered, ...outbox.waiting].filter((entry) => entry.text === config.text);

export function send(command, paints = []) {
  for (const unit of paints) sheet.paint(unit);
  outbox.add({ url: url("act"), text: config.text, command, paints });
  cursor.show();
}

export function repaint() {
  answered = answered.filter((entry) => entry.revision > revision());
  for (const entry of unseenByServer()) for (const unit of entry.paints) sheet.paint(unit);
}

function refresh(allLines = false) {
  clearTimeout(polling);
  polling = setTimeout(refresh, POLL_MS);
  wantsAllLines ||= allLines;
  htmx.trigger($("refresh"), "refresh");
}

// Open another screen. Keys wait meanwhile, so that nothing unseen is confirmed.
export async function turn(values, ifNone, toEnd = false) {
  const shown = $("lines");
  turning = true;
  try {
    await htmx.ajax("GET", url(), { source: $("turn"), target: $("sheet"), values });
    if ($("lines") === shown) return toast(ifNone);
    heldLine = null;
    repaint();
    if (toEnd && sheet.words().length) cursor.moveTo(sheet.words().at(-1));
    else cursor.moveToToken(+$("lines").dataset.token);
  } catch {
    toast("no-server");
  } finally {
    turning = false;
  }
}

outbox.events.addEventListener("answered", ({ detail: { entry, outcome } }) => {
  if (entry.text !== config.text) return;
  const asPainted = outcome.done > 0 && !outcome.skipped && !outcome.conflicts.length;
  if (asPainted) answered.push({ ...entry, revision: outcome.revision });
  if (outcome.skipped) toast("skipped", { count: outcome.skipped });
  // Lines that overtook this answer had the change painted over them again.
  if (!asPainted || outcome.revision <= revision()) return refresh(true);
  // Confirming a proposal seldom turns another unit, so that can wait for the next poll.
  const onlyConfirms = entry.command.kind === "decide" && entry.paints.every((unit) => unit.state === "confirmed");
  if (!onlyConfirms) refresh();
});

$("refresh").addEventListener("htmx:configRequest", ({ detail }) => {
  Object.assign(detail.parameters, { screen: screen(), since: wantsAllLines ? 0 : revision() });
  wantsAllLines = false;
});

$("refresh").addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  if (xhr.status !== 200 && +requestConfig.parameters.since === 0) wantsAllLines = true;
  if (!outbox.waiting.length) {
    outbox.setTrouble([200, 204].includes(xhr.status) ? "" : xhr.status === 401 ? "logged-out" : "offline");
  }
});

// The reply is swapped in here, so that the browser never draws it without the repainting.
$("refresh").addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr } = event.detail;
  const replied = +xhr.getResponseHeader("Antikva-Revision");
  if (xhr.status !== 200 || +xhr.getResponseHeader("Antikva-Screen") !== screen() || replied < revision()) return;
  const before = new Map(sheet.pieces().map((piece) => [sheet.read(piece).ids[0], piece.lastChild.textContent]));
  const seenBeforeSwap = cursor.piece() ? sheet.pieces(cursor.line()).map(sheet.read) : [];
  const current = cursor.unit();
  const justDecided = new Set(unseenByServer().flatMap((entry) => entry.paints.map((unit) => unit.key)));
  const oldLine = cursor.piece() && cursor.line();
  htmx.swap($("refresh"), xhr.responseText, { swapStyle: "none" });
  $("lines").dataset.revision = replied;
  repaint();
  for (const unit of seenBeforeSwap) {
    if (unit.ids[0] === current.ids[0] || !justDecided.has(unit.key)) holdStill(unit);
  }
  for (const piece of sheet.pieces()) {
    const was = before.get(sheet.read(piece).ids[0]);
    if (was !== piece.lastChild.textContent) piece.classList.add("changed");
  }
  cursor.show();
  if (oldLine && !oldLine.isConnected) document.dispatchEvent(new Event("line-refreshed"));
});
$("refresh").addEventListener("htmx:beforeSwap", (event) => (event.detail.shouldSwap = false));

// New proposals for the line that is being read wait until the cursor has left it.
function holdStill(seen) {
  const now = sheet.unitsAt(seen.ids);
  const offer = (unit) => JSON.stringify([unit.ids, unit.form, unit.candidates.map(([text]) => text)]);
  if (![seen, ...now].every((unit) => sheet.isUndecided(unit) && unit.candidates.length)) return;
  if (now.length === 1 && offer(now[0]) === offer(seen)) return;
  sheet.paint(seen);
  heldLine = cursor.line().id;
}

cursor.events.addEventListener("shown", () => {
  if (!heldLine || heldLine === cursor.line().id) return;
  heldLine = null;
  refresh(true);
});

// Following the redirect to the login page would throw away what is being typed.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (event.detail.xhr.status !== 401) return;
  event.preventDefault();
  outbox.setTrouble("logged-out");
});
