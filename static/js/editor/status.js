// Saying whether everything is saved, and asking about what was not.

import * as outbox from "../outbox.js";
import { decideListed, perform } from "./changes.js";
import { $, clone, config, say } from "./page.js";

let listed = "";

function show() {
  const keys = outbox.problems.keys();
  const state = outbox.trouble || (outbox.waiting.length ? "saving" : keys.length ? "attention" : "saved");
  const sentence = say(state, { count: state === "attention" ? keys.length : outbox.waiting.length });
  if ($("status").textContent !== sentence) $("status").textContent = sentence;
  $("status").dataset.state = state;
  $("log-in").hidden = state !== "logged-out";
  if (listed === `${keys}`) return;
  listed = `${keys}`;
  $("problems").replaceChildren(...keys.slice(0, 20).map((key) => notice(outbox.problems.get(key))));
}

function notice(problem) {
  const { conflict, command } = problem;
  const element = clone(conflict ? "conflict-notice" : "refusal-notice").firstElementChild;
  const [sentence, ...forms] = element.querySelectorAll("span, b");
  if (conflict) {
    sentence.textContent = say("conflict", { author: conflict.their_author, original: conflict.original });
    forms[0].textContent = conflict.their_form || "∅";
    forms[1].textContent = conflict.choice.form ?? say("undecided");
  } else {
    sentence.textContent = say(problem.refused);
    forms[0].textContent = command.body ?? command.after ?? command.choices?.slice(0, 12).map(({ form }) => form).join(" ");
  }
  element.addEventListener("click", ({ target }) => {
    const answer = target.closest("button")?.value;
    if (!answer) return;
    if (answer === "insist") insist(problem);
    outbox.problems.remove(problem.key);
    show();
    ($("problems").querySelector("button") ?? $("sheet")).focus({ preventScroll: true });
  });
  return element;
}

function insist({ conflict, command, text, url }) {
  const choices = conflict && [{ ...conflict.choice, replaces: conflict.their_actions }];
  const again = { ...(conflict ? { kind: "decide", choices } : command), id: outbox.newId() };
  if (text !== config.text) outbox.add({ url, text, command: again, paints: [] });
  else if (conflict) decideListed(choices, "single");
  else perform(again);
}

outbox.events.addEventListener("change", show);
show();
