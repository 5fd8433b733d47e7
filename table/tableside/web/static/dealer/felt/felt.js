// The table as the dealer sees it: the oval, the seats round it, and what lies in the middle.
import { html, useLayoutEffect, useMemo, useRef, useState } from "../../shared/ui.js";
import { Middle } from "./middle.js";
import { OpenFaceHands } from "./open-face.js";
import { Seat } from "./seat.js";
import { arrangeSeats } from "./seating.js";

// How far the rail lies in from the edge of the room, as parts of a seat's width and height.
const RAIL = { across: 0.16, up: 0.07 };

const px = (pixels) => `${Math.round(pixels)}px`;

function useSize(node) {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    new ResizeObserver(([{ contentRect }]) => setSize(contentRect)).observe(node.current);
  }, []);
  return size;
}

function Table({ state, lead, width, height }) {
  const { seats, deal } = state;
  const plan = useMemo(() => arrangeSeats(width, height, seats.length, deal.rows), [width, height, seats.length, deal.rows]);
  if (!plan) return null;
  const { size, scale, seat, radius, centres, middle } = plan;
  const boxAt = ([x, y], box) => ({
    left: px((width - box.width) / 2 + x), top: px((height - box.height) / 2 + y), width: px(box.width), height: px(box.height),
  });
  const sideOf = ([x, y]) => ({ near: y > seat.height / 4, end: Math.abs(x) < width / 2 - seat.width ? null : x < 0 ? "left" : "right" });
  const [up, across] = [seat.height * RAIL.up, seat.width * RAIL.across];
  const oval = { inset: `${px(up)} ${px(across)}`, "--radius": px(Math.min(radius + seat.height * 0.75, height / 2 - up, width / 2 - across)) };
  const Centre = deal.rows ? OpenFaceHands : Middle;
  return html`
    <div class=${size} style=${{ fontSize: `${16 * scale}px` }}>
      <div id="oval" style=${oval}></div>
      <div id="tray" class="caption" aria-hidden="true">Dealer</div>
      ${seats.map((each, place) => html`
        <${Seat} key=${each.seat} seat=${each} state=${state} lead=${lead} size=${size} side=${sideOf(centres[place])} style=${boxAt(centres[place], seat)} />`)}
      <div id="middle" style=${boxAt([0, 0], middle)}>
        <${Centre} state=${state} lead=${lead} room=${middle} size=${size} scale=${scale} centres=${centres} />
      </div>
    </div>`;
}

export function Felt({ state, lead }) {
  const node = useRef();
  const { width, height } = useSize(node);
  return html`
    <section id="table" ref=${node} aria-label="The table, from the dealer's chair">
      ${state && html`<${Table} state=${state} lead=${lead} width=${width} height=${height} />`}
    </section>`;
}
