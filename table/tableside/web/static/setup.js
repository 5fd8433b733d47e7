// The set-up page: drag a box for each seat.
import { byId, keepFresh, notify, post } from "./page.js";

const SMALLEST_SIDE = 0.025;
const drawing = byId("zones");
const keys = [...byId("zone-names").children];
const zones = await (await fetch("/api/zones")).json();
let chosen = keys[0].dataset.zone;
let drag = null;

function draw() {
  for (const key of keys) key.ariaPressed = key.dataset.zone === chosen;
  const polygons = Object.entries({ ...zones, ...(drag?.box && { [chosen]: drag.box }) });
  drawing.replaceChildren(
    ...polygons.map(([name, corners]) => {
      const polygon = document.createElementNS(drawing.namespaceURI, "polygon");
      polygon.setAttribute("points", corners.join(" "));
      polygon.classList.toggle("chosen", name === chosen);
      return polygon;
    }),
  );
}

function fractionAt({ clientX, clientY }) {
  const { left, top, width, height } = drawing.getBoundingClientRect();
  const fractions = [(clientX - left) / width, (clientY - top) / height];
  return fractions.map((part) => Number(Math.min(1, Math.max(0, part)).toFixed(3)));
}

drawing.onpointerdown = (event) => {
  drawing.setPointerCapture(event.pointerId);
  drag = { start: fractionAt(event) };
};
drawing.onpointermove = (event) => {
  if (!drag) return;
  const [[x1, y1], [x2, y2]] = [drag.start, fractionAt(event)];
  const roomy = Math.min(Math.abs(x2 - x1), Math.abs(y2 - y1)) >= SMALLEST_SIDE;
  drag.box = roomy && [[x1, y1], [x2, y1], [x2, y2], [x1, y2]];
  draw();
};
drawing.onpointerup = () => {
  if (drag?.box) zones[chosen] = drag.box;
  drag = null;
  draw();
};

for (const key of keys) {
  key.onclick = () => {
    chosen = key.dataset.zone;
    draw();
  };
}
byId("remove").onclick = () => {
  delete zones[chosen];
  draw();
};
byId("save")?.addEventListener("click", async () => {
  if (await post("/api/zones", zones)) notify("Saved. The table is watching these zones now.");
});
keepFresh(byId("frame"), "/setup/frame.jpg", 300);
draw();
