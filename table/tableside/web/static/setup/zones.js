// The zones over the set-up page's still: move one, pull its corners, or draw it afresh.
import { ovalZone } from "./oval.js";
import { byId, element, rebuild, shape } from "../shared/page.js";

const SMALLEST_SIDE = 0.025;
const NUDGE = 0.005;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const drawing = byId("zones");
let zones = {};
let offered = [];
let seatCount, chosen, drag;
let untouched = false; // the oval as it came, which can follow the number of seats

export const zoneTitle = (name) => (name === "board" ? "Board" : `Seat ${name.replace(".", " ")}`);
const tidy = (corners) => corners.map((corner) => corner.map((part) => Number(Math.min(1, Math.max(0, part)).toFixed(4))));
const middleOf = (corners) => [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);

// Zones of other games are kept, but not those of seats that have gone.
export const drawnZones = () => Object.fromEntries(Object.entries(zones).filter(([name]) => !(parseInt(name) > seatCount)));

function draw() {
  for (const key of byId("zone-names").children) {
    key.ariaPressed = key.dataset.zone === chosen;
    key.classList.toggle("missing", !zones[key.dataset.zone]);
  }
  const { width, height } = drawing.getBoundingClientRect();
  const onScreen = ([x, y]) => [x * width, y * height];
  const outlines = Object.keys(drawnZones()).sort((a, b) => (a === chosen) - (b === chosen)).flatMap((name) => {
    const [x, y] = onScreen(middleOf(zones[name]));
    const points = zones[name].map(onScreen).join(" ");
    return [shape("polygon", { points, class: name === chosen ? "chosen" : "", "data-name": name }), shape("text", { x, y }, name.replace(/\.(.).*/, "$1"))];
  });
  const handles = (zones[chosen] ?? []).map(onScreen).map(([cx, cy], corner) => shape("circle", { cx, cy, r: 9, "data-corner": corner }));
  drawing.replaceChildren(...outlines, ...handles);
}

function change(changed, stillOval = false) {
  zones = changed;
  untouched = stillOval;
  draw();
  drawing.dispatchEvent(new Event("input", { bubbles: true }));
}

const reshape = (corners) => change({ ...zones, [chosen]: tidy(corners) });
const useOval = () => change(Object.fromEntries(offered.map((name) => [name, tidy(ovalZone(name, seatCount))])), true);

// It stops at the picture's edge, and keeps its shape.
function moved(corners, by) {
  const allowed = by.map((step, axis) => {
    const parts = corners.map((corner) => corner[axis]);
    return Math.min(1 - Math.max(...parts), Math.max(-Math.min(...parts), step));
  });
  return corners.map(([x, y]) => [x + allowed[0], y + allowed[1]]);
}

function fractionAt({ clientX, clientY }) {
  const { left, top, width, height } = drawing.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
}

drawing.onpointerdown = (event) => {
  const { name, corner } = event.target.dataset;
  const [x1, y1] = fractionAt(event);
  chosen = name ?? chosen;
  const before = zones[chosen];
  drag = ([x2, y2]) => {
    if (name) reshape(moved(before, [x2 - x1, y2 - y1]));
    else if (corner) reshape(before.map(([x, y], place) => (place === Number(corner) ? [x + x2 - x1, y + y2 - y1] : [x, y])));
    else if (Math.min(Math.abs(x2 - x1), Math.abs(y2 - y1)) >= SMALLEST_SIDE) reshape([[x1, y1], [x2, y1], [x2, y2], [x1, y2]]);
  };
  drawing.setPointerCapture(event.pointerId);
  draw();
};
drawing.onpointermove = (event) => drag?.(fractionAt(event));
drawing.onpointerup = drawing.onpointercancel = () => (drag = null);

byId("zone-names").onkeydown = (event) => {
  const [arrow, corners] = [ARROWS[event.key], zones[chosen]];
  if (!arrow || !corners) return;
  event.preventDefault();
  const middle = middleOf(corners);
  const stretched = (corner) => corner.map((part, axis) => part + (part - middle[axis]) * arrow[axis] * 0.05);
  reshape(event.shiftKey ? corners.map(stretched) : moved(corners, arrow.map((step) => step * NUDGE)));
};
byId("oval").onclick = useOval;
byId("turn-round").onclick = () => {
  const turned = (corners) => tidy(corners.map(([x, y]) => [1 - x, 1 - y]));
  change(Object.fromEntries(Object.entries(zones).map(([name, corners]) => [name, turned(corners)])));
};
byId("remove").onclick = () => change(Object.fromEntries(Object.entries(zones).filter(([name]) => name !== chosen)));
new ResizeObserver(draw).observe(byId("canvas"));

export function loadZones(saved) {
  zones = saved;
  untouched = !Object.keys(saved).length;
}

// The zones that the chosen game and seats call for.
export function offerZones(names, seats) {
  const isNews = JSON.stringify(names) !== JSON.stringify(offered);
  [offered, seatCount] = [names, seats];
  chosen = names.includes(chosen) || drawnZones()[chosen] ? chosen : names[0];
  rebuild(byId("zone-names"), names, () => names.map((name) => {
    const key = element("button", {}, zoneTitle(name));
    key.dataset.zone = name;
    key.onclick = () => {
      chosen = name;
      draw();
      byId("canvas").scrollIntoView({ block: "nearest" });
    };
    return key;
  }));
  if (untouched && (isNews || !Object.keys(zones).length)) useOval();
  else draw();
}
