// The side panel. Candidates come with the lines, so they show at once; the rest is fetched.

import { csrfToken } from "../csrf.js";
import * as cursor from "./cursor.js";
import { $, clone, config, say, url } from "./page.js";
import * as sheet from "./sheet.js";

const BOOKMARK_MS = 10_000;
const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent", maximumFractionDigits: 1 });
let shown = "";
let place = 0;
let explained = {};
let addressing;
let bookmarking;

function candidateRow(unit, candidate, n) {
  const [text, p] = candidate;
  const ids = sheet.extent(unit, candidate);
  const row = clone("candidate");
  const button = row.querySelector("button");
  const [key, form, over, number, bar] = button.children;
  key.textContent = button.dataset.pick = n + 1;
  form.textContent = text;
  over.textContent = ids && ids !== unit.ids ? sheet.original(ids) : "";
  number.textContent = p < 0.001 ? `<${percent.format(0.001)}` : percent.format(Math.min(p, 0.999));
  bar.value = p;
  button.disabled = !ids;
  button.classList.toggle("chosen", text === unit.form && ids === unit.ids);
  button.addEventListener("mouseenter", () => ids && explain(ids, text, candidate));
  return row;
}

function explain(ids, form, [, p = "", alone = ""] = []) {
  const wanted = { original: sheet.original(ids).slice(0, 200), form: form.slice(0, 200), p, alone };
  if (JSON.stringify(wanted) === JSON.stringify(explained)) return;
  explained = wanted;
  $("why").classList.add("stale");
  htmx.trigger($("why"), "show");
}

function show() {
  const unit = cursor.unit();
  const now = cursor.piece().dataset.unit + sheet.original(unit.ids);
  if (now === shown) return;
  shown = now;
  $("original").textContent = sheet.original(unit.ids);
  $("current-form").textContent = unit.form || "∅";
  $("state").textContent = [unit.state, ...unit.marks].map((name) => say(name)).join(" · ");
  $("candidates").replaceChildren(...unit.candidates.map((candidate, n) => candidateRow(unit, candidate, n)));
  for (const name of Object.keys(config.marks)) {
    $("panel").querySelector(`[data-do=${name}]`)?.setAttribute("aria-pressed", unit.marks.includes(name));
  }
  explain(unit.ids, unit.form, unit.candidates.find(([text]) => text === unit.form));
  if (place === unit.ids[0]) return;
  place = unit.ids[0];
  $("details").replaceChildren();
  htmx.trigger($("details"), "show");
  clearTimeout(addressing);
  addressing = setTimeout(() => history.replaceState(null, "", `?token=${place}`), 400);
  bookmarking ??= setTimeout(bookmark, BOOKMARK_MS);
}

function bookmark() {
  clearTimeout(bookmarking);
  bookmarking = null;
  const body = new URLSearchParams({ token: place, csrfmiddlewaretoken: csrfToken() });
  navigator.sendBeacon(url("bookmark"), body);
}

cursor.events.addEventListener("shown", show);
document.addEventListener("visibilitychange", () => place && bookmark());
// The first place at once, so that the workers know that the text is open.
cursor.events.addEventListener("shown", bookmark, { once: true });
document.addEventListener("line-refreshed", () => {
  if (!$("details").matches(":focus-within")) htmx.trigger($("details"), "show");
});
$("details").addEventListener("htmx:configRequest", ({ detail }) => (detail.parameters.token = place));
$("details").addEventListener("htmx:beforeSwap", ({ detail }) => {
  detail.shouldSwap &&= +detail.requestConfig.parameters.token === place;
});
$("why").addEventListener("htmx:configRequest", ({ detail }) => Object.assign(detail.parameters, explained));
$("why").addEventListener("htmx:afterSwap", () => $("why").classList.remove("stale"));
