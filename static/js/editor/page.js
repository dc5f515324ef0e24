// What the server put in the page for the script.

export const $ = (id) => document.getElementById(id);
export const config = JSON.parse($("config").textContent);
export const url = (name = "") => $("editor").dataset.url + (name && `${name}/`);
export const clone = (id) => $(id).content.cloneNode(true);

export function say(id, values = {}) {
  const sentence = $("words").content.getElementById(id)?.textContent ?? id;
  return sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

let fading;
export function toast(id, values) {
  $("toast").textContent = say(id, values);
  clearTimeout(fading);
  fading = setTimeout(() => ($("toast").textContent = ""), 4000);
}
