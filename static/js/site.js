// What every page needs: the CSRF token, the theme, ticking all, and a question before deleting.

import { csrfToken } from "./csrf.js";
// Decisions left unsent in the editor are sent from whichever page is opened next.
import "./outbox.js";

const YEAR = 365 * 24 * 3600;

document.addEventListener("htmx:configRequest", (event) => {
  event.detail.headers["X-CSRFToken"] = csrfToken();
});

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.querySelector("[data-ticks]")?.addEventListener("change", ({ target }) => {
  for (const box of document.getElementsByName(target.dataset.ticks)) box.checked = target.checked;
});

document.getElementById("theme").addEventListener("click", () => {
  const root = document.documentElement.dataset;
  const dark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = dark ? "light" : "dark";
  document.cookie = `antikva_theme=${root.theme}; path=/; max-age=${YEAR}; samesite=lax`;
});
