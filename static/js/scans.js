// The page image beside the editor. It follows the cursor, and marks the current line.

import * as cursor from "./editor/cursor.js";
import { $ } from "./editor/page.js";

const [LEAST_ZOOM, MOST_ZOOM] = [0.4, 8];
const url = $("scan-pane").dataset.url;
const view = $("scan-view");

let scans = [];
let lines = new Map();
let screen = null;
let followed = null;
let shown = null;
let zoom = 1;

async function follow() {
  const wanted = $("lines").dataset.screen;
  if (screen !== wanted) {
    screen = wanted;
    try {
      const found = await (await fetch(`${url}?screen=${wanted}${scans.length ? "" : "&all"}`)).json();
      if (screen !== wanted) return;
      scans = found.scans ?? scans;
      lines = new Map(found.lines.flatMap((line) => line.tokens.map((id) => [id, line])));
    } catch {
      screen = null;
    }
  }
  const line = lines.get(cursor.unit()?.ids[0]);
  if (!line || line === followed) return;
  // Where no image is placed, the one that was leafed to stays.
  const keeps = !line.scan && (followed ? !followed.scan : !scans.some((scan) => scan.isPlaced));
  followed = line;
  show(keeps ? (followed.scan ?? shown ?? firstUnplaced()) : line.scan);
}

const firstUnplaced = () => (scans.some((scan) => scan.isPlaced) ? null : scans[0]?.id);

function show(id) {
  const at = scans.findIndex((scan) => scan.id === id);
  if (id !== shown && id) {
    Object.assign($("scan"), { src: `${url}${id}/`, alt: scans[at]?.name ?? "" });
    view.scrollTop = 0;
    if (scans[at + 1]) new Image().src = `${url}${scans[at + 1].id}/`;
  }
  shown = id;
  $("scan").hidden = !id;
  $("no-scan").hidden = !!id;
  $("scan-name").textContent = scans[at]?.name ?? "";
  mark();
}

function mark() {
  const box = shown && followed?.scan === shown && followed.box;
  $("scan-line").hidden = !box;
  if (!box) return;
  const [left, top, width, height] = box.map((share) => `${100 * share}%`);
  Object.assign($("scan-line").style, { left, top, width, height });
  const [line, frame] = [$("scan-line"), view].map((element) => element.getBoundingClientRect());
  if (line.top < frame.top + line.height || line.bottom > frame.bottom - 2 * line.height) {
    view.scrollTop += line.top - frame.top - frame.height / 3;
  }
  if (line.left < frame.left || line.right > frame.right) {
    view.scrollLeft += line.left - frame.left - Math.max(8, (view.clientWidth - line.width) / 2);
  }
}

// The point (x, y) of the view stays where it is.
function zoomTo(wanted, x = view.clientWidth / 2, y = view.clientHeight / 2) {
  const factor = Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, wanted)) / zoom;
  const [left, top] = [(view.scrollLeft + x) * factor - x, (view.scrollTop + y) * factor - y];
  zoom *= factor;
  $("scan-leaf").style.setProperty("--zoom", zoom);
  $("scan-zoom").textContent = `${Math.round(100 * zoom)}%`;
  view.scrollTo(left, top);
  localStorage.setItem("antikva:scan-zoom", zoom);
}

function fold(folded) {
  $("scan-pane").classList.toggle("folded", folded);
  $("scan-fold").ariaExpanded = !folded;
  sessionStorage.setItem("antikva:scan-folded", folded ? "yes" : "");
}

$("scan-pane").addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.leaf) {
    const at = scans.findIndex((scan) => scan.id === shown) + +button.dataset.leaf;
    show(scans[Math.min(Math.max(at, 0), scans.length - 1)]?.id);
  } else if (button?.dataset.zoom) {
    zoomTo(zoom * button.dataset.zoom || 1);
    mark();
  } else if (button) fold(!$("scan-pane").matches(".folded"));
  // After a click with the mouse, the keys are the editor's again.
  if (event.detail) $("sheet").focus({ preventScroll: true });
});

view.addEventListener("wheel", (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  const frame = view.getBoundingClientRect();
  zoomTo(zoom * 0.997 ** event.deltaY, event.clientX - frame.left, event.clientY - frame.top);
});
// The arrow keys scroll the image while it has the focus.
view.addEventListener("keydown", (event) => event.key === "Escape" || event.stopPropagation());
$("scan-leaf").addEventListener("pointermove", (event) => {
  if (event.buttons === 1 && event.pointerType === "mouse") view.scrollBy(-event.movementX, -event.movementY);
});
$("scan").addEventListener("load", mark);
cursor.events.addEventListener("shown", follow);

zoomTo(+localStorage.getItem("antikva:scan-zoom") || 1, 0, 0);
fold(!!sessionStorage.getItem("antikva:scan-folded"));
