// Changes on their way to the server. They are stored before they are sent, and go one at a time,
// in order. Each has an id, so it does no harm if a retry or another tab sends one again.

import { csrfToken } from "./csrf.js";

const RETRY_MS = 1500;
const PATIENCE_MS = 60_000;
const SERVER_ERRORS_TO_GIVE_UP = 20;
const account = document.body.dataset.account;

// Each item has a key of its own, so that two tabs never overwrite each other's.
class Shelf {
  #prefix;
  #unstored = new Map();

  constructor(name) {
    this.#prefix = `antikva:${account}:${name}:`;
  }

  get isDurable() {
    return !this.#unstored.size;
  }

  keys() {
    const stored = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
    return [...stored.map((key) => key.slice(this.#prefix.length)), ...this.#unstored.keys()].sort();
  }

  get(key) {
    return this.#unstored.get(key) ?? JSON.parse(localStorage.getItem(this.#prefix + key));
  }

  put(item) {
    try {
      localStorage.setItem(this.#prefix + item.key, JSON.stringify(item));
    } catch {
      this.#unstored.set(item.key, item);
    }
  }

  remove(key) {
    this.#unstored.delete(key);
    localStorage.removeItem(this.#prefix + key);
  }
}

const shelf = new Shelf("outbox");
const known = new Set();
let sending = false;
let clock = 0;

export const events = new EventTarget();
export const waiting = [];
// Changes that the server would not store. They stay until their author says what to do.
export const problems = new Shelf("problem");
export let trouble = "";

const announce = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

export function setTrouble(now) {
  trouble = now;
  announce("change");
}

// crypto.randomUUID is missing on a department's server without TLS.
export const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("")
    .replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");

export function add(entry) {
  clock = Math.max(clock + 1, Date.now());
  entry.key = `${clock}:${entry.command.id}`;
  shelf.put(entry);
  known.add(entry.key);
  waiting.push(entry);
  announce("change");
  flush();
}

export const drained = () =>
  new Promise((resolve) => {
    const listening = new AbortController();
    const check = () => (!waiting.length || trouble) && (listening.abort(), resolve());
    events.addEventListener("change", check, { signal: listening.signal });
    check();
  });

// Take over what an earlier page or another tab left unsent.
function adopt() {
  for (const key of shelf.keys().filter((key) => !known.has(key))) {
    const entry = shelf.get(key);
    known.add(key);
    clock = Math.max(clock, parseInt(key));
    if (entry) waiting.push(entry);
  }
}

async function flush() {
  if (sending) return;
  sending = true;
  while (waiting.length) {
    const entry = waiting[0];
    const outcome = await send(entry);
    if (!outcome) break;
    if (outcome.refused) problems.put({ ...entry, refused: outcome.refused });
    for (const [n, conflict] of (outcome.conflicts ?? []).entries()) {
      problems.put({ key: `${entry.key}:${n}`, url: entry.url, text: entry.text, conflict });
    }
    shelf.remove(entry.key);
    waiting.shift();
    announce("answered", { entry, outcome });
    setTrouble("");
  }
  sending = false;
}

// The server's last word on an entry, or nothing if it is to be sent again.
async function send(entry) {
  try {
    const response = await fetch(`${entry.url}?as=${parseInt(account)}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken(), "HX-Request": "true" },
      body: JSON.stringify(entry.command),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    if (response.ok || response.status === 422) return await response.json();
    // One change that the server chokes on must not hold up the others for ever.
    if (response.status === 500 && (await fetch("/healthz")).ok) {
      entry.errors = (entry.errors ?? 0) + 1;
      if (entry.errors >= SERVER_ERRORS_TO_GIVE_UP) return { refused: "server-error" };
    }
    if (response.status === 404 || (response.status === 403 && response.headers.has("Antikva-Refused"))) {
      return { refused: "forbidden" };
    }
    setTrouble([401, 403].includes(response.status) ? "logged-out" : "offline");
  } catch {
    setTrouble("offline");
  }
}

if (account) {
  adopt();
  setTimeout(flush);
  setInterval(() => (adopt(), flush()), RETRY_MS);
  addEventListener("online", flush);
  addEventListener("beforeunload", (event) => shelf.isDurable || event.preventDefault());
}
