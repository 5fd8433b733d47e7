// The zones over the camera's picture: move one, pull its corners, or draw it afresh.
import { classes, html, useRef, useState } from "../shared/ui.js";
import { Picture } from "./parts.js";

const SMALLEST_SIDE = 0.025;
const NUDGE = 0.005;
const STRETCH = 0.05;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const zoneTitle = (name) => (name === "board" ? "Board" : `Seat ${name.replace(".", " ")}`);
export const tidy = (corners) => corners.map((corner) => corner.map((part) => Number(Math.min(1, Math.max(0, part)).toFixed(4))));
export const eachZone = (zones, change) => Object.fromEntries(Object.entries(zones).map(([name, corners]) => [name, tidy(change(corners))]));
const middleOf = (corners) => [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
const percent = (part) => `${100 * part}%`;

// It stops at the picture's edge, and keeps its shape.
function moved(corners, by) {
  const allowed = by.map((step, axis) => {
    const parts = corners.map((corner) => corner[axis]);
    return Math.min(1 - Math.max(...parts), Math.max(-Math.min(...parts), step));
  });
  return corners.map(([x, y]) => [x + allowed[0], y + allowed[1]]);
}

function fractionAt({ clientX, clientY, currentTarget }) {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
}

// The camera's picture with `zones` on it. The `chosen` one has handles at its corners.
export function ZonePicture({ zones, chosen, live, ...handlers }) {
  const names = Object.keys(zones).sort((a, b) => (a === chosen) - (b === chosen));
  const label = (name) => {
    const [x, y] = middleOf(zones[name]).map(percent);
    return html`<text x=${x} y=${y}>${name.replace(/\.(.).*/, "$1")}</text>`;
  };
  return html`
    <div id="canvas">
      <${Picture} id="frame" bare live=${live} alt="The camera's picture" />
      <svg id="zones" aria-hidden="true" class=${handlers.onPointerDown && "editing"} ...${handlers}>
        <svg viewBox="0 0 1 1" preserveAspectRatio="none">
          ${names.map((name) => html`<polygon points=${zones[name].join(" ")} class=${classes(name === chosen && "chosen")} data-name=${name} />`)}
        </svg>
        ${names.map(label)}
        ${zones[chosen]?.map(([x, y], corner) => html`<circle cx=${percent(x)} cy=${percent(y)} r="9" data-corner=${corner} />`)}
      </svg>
    </div>`;
}

// `offered` names the zones that the game and the seats call for. `children` are more keys.
export function ZoneEditor({ zones, offered, live, onChange, children }) {
  const [picked, setPicked] = useState(null);
  const drag = useRef(null);
  const chosen = offered.includes(picked) || zones[picked] ? picked : offered[0];
  const reshape = (name, corners) => onChange({ ...zones, [name]: tidy(corners) });

  function startDrag(event) {
    const { name, corner } = event.target.dataset;
    const [target, [x1, y1]] = [name ?? chosen, fractionAt(event)];
    const before = zones[target];
    drag.current = ([x2, y2]) => {
      if (name) reshape(target, moved(before, [x2 - x1, y2 - y1]));
      else if (corner) reshape(target, before.map(([x, y], place) => (place === Number(corner) ? [x + x2 - x1, y + y2 - y1] : [x, y])));
      else if (Math.min(Math.abs(x2 - x1), Math.abs(y2 - y1)) >= SMALLEST_SIDE) reshape(target, [[x1, y1], [x2, y1], [x2, y2], [x1, y2]]);
    };
    event.currentTarget.setPointerCapture(event.pointerId);
    setPicked(target);
  }

  function nudge(event) {
    const [arrow, corners] = [ARROWS[event.key], zones[chosen]];
    if (!arrow || !corners) return;
    event.preventDefault();
    const middle = middleOf(corners);
    const stretched = (corner) => corner.map((part, axis) => part + (part - middle[axis]) * arrow[axis] * STRETCH);
    reshape(chosen, event.shiftKey ? corners.map(stretched) : moved(corners, arrow.map((step) => step * NUDGE)));
  }

  const endDrag = () => (drag.current = null);
  const remove = () => onChange(Object.fromEntries(Object.entries(zones).filter(([name]) => name !== chosen)));
  const turnRound = () => onChange(eachZone(zones, (corners) => corners.map(([x, y]) => [1 - x, 1 - y])));
  return html`
    <div class="marks" id="zone-names" onKeyDown=${nudge}>
      ${offered.map((name) => html`
        <button class=${classes(!zones[name] && "missing")} aria-pressed=${name === chosen} onClick=${() => setPicked(name)}>${zoneTitle(name)}</button>`)}
    </div>
    <${ZonePicture} zones=${zones} chosen=${chosen} live=${live} onPointerDown=${startDrag}
      onPointerMove=${(event) => drag.current?.(fractionAt(event))} onPointerUp=${endDrag} onPointerCancel=${endDrag} />
    <div class="marks">
      <button id="remove" onClick=${remove}>Remove this zone</button>
      <button id="turn-round" onClick=${turnRound}>Dealer on the other side</button>
      ${children}
    </div>`;
}
