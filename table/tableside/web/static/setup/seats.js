// Where the seats are: found from the deal, found from a card at each, or drawn.
import { post } from "../shared/page.js";
import { html, useEffect, useState } from "../shared/ui.js";
import { kindsOf } from "./form.js";
import { ovalZone, ROWS } from "./oval.js";
import { Step, useInView, usePolling } from "./parts.js";
import { eachZone, tidy, ZoneEditor, ZonePicture } from "./zones.js";

const POLL_MS = 500;
const FINDING = "/api/setup/find-seats";

const seatsIn = (zones) => Object.keys(zones).filter((name) => /^\d+$/.test(name)).length;

// Zones of other games are kept, but not those of seats that have gone.
export const withinSeats = (zones, count) => Object.fromEntries(Object.entries(zones).filter(([name]) => !(parseInt(name) > count)));

function zoneNames(saved, values) {
  const seats = Array.from({ length: Number(values.seats) }, (_, place) => String(place + 1));
  const rows = seats.flatMap((seat) => ROWS.map((row) => `${seat}.${row}`));
  if (kindsOf(saved, values).includes("rows")) return rows;
  return [...seats, "board", ...(/ofc|pineapple/i.test(values.rotation) ? rows : [])];
}

function Finding({ onDone }) {
  const [found, setFound] = useState({});
  usePolling(FINDING, POLL_MS, true, ({ on, zones }) => (on ? setFound(zones) : onDone(null)));
  const finish = async (zones) => (await post(FINDING, { on: false })) && onDone(zones);
  // Leaving the page gives the camera back to the table at once.
  useEffect(() => {
    window.onpagehide = () => fetch(FINDING, { method: "POST", headers: { "Content-Type": "application/json" }, body: '{"on": false}', keepalive: true });
    return () => (window.onpagehide = null);
  }, []);
  const count = seatsIn(found);
  return html`
    <p id="finding" class="lead" role="status">
      ${count ? `${count} found. Deal a card face up to seat ${count + 1}, or finish.` : "Deal one card face up to each seat in turn. Start with seat 1, on the dealer's left."}
    </p>
    <${ZonePicture} zones=${found} live />
    <div class="marks">
      <button class="primary" disabled=${count < 2} onClick=${() => finish(found)}>That is every seat</button>
      <button onClick=${() => finish(null)}>Cancel</button>
    </div>`;
}

export function SeatsStep({ saved, values, zones, setZones, edit }) {
  const [finding, setFinding] = useState(false);
  const live = useInView("zoning");
  const offered = zoneNames(saved, values);
  const hasRows = offered.some((name) => name.includes("."));
  const useOval = () => setZones(Object.fromEntries(offered.map((name) => [name, tidy(ovalZone(name, Number(values.seats)))])));

  function take(found, seats = seatsIn(found ?? {})) {
    setFinding(false);
    if (!found) return;
    edit("seats", String(seats));
    setZones(eachZone(found, (corners) => corners));
  }

  const keys = html`
    ${saved.has_tools && !hasRows && html`<button id="find-seats" onClick=${async () => setFinding(Boolean(await post(FINDING, { on: true })))}>Find the seats</button>`}
    <button id="oval" onClick=${useOval}>Start from an oval</button>`;
  const found = seatsIn(saved.found_zones);
  const keep = () => take(saved.found_zones, Math.max(2, ...Object.keys(saved.found_zones).map(Number).filter(Boolean)));

  function body() {
    if (!saved.camera) return html`<p class="hint">With no camera, there is nothing to do here.</p>`;
    if (finding) return html`<${Finding} onDone=${take} />`;
    if (!Object.keys(zones).length) {
      return html`
        <p class=${hasRows ? "poor" : "hint"}>
          ${hasRows
            ? "Open-Face needs a zone for each row of each seat. Start from an oval, and fit it to the table."
            : "There is nothing to do: the seats are found from the deal, and numbered in the order dealt. If your seats have fixed numbers, give each one a zone."}
        </p>
        ${found > 0 && html`<${ZonePicture} zones=${saved.found_zones} live=${live} />`}
        <div class="marks">${keys}${found > 0 && html`<button onClick=${keep}>Keep these ${found} seats</button>`}</div>`;
    }
    return html`
      <p class="hint">
        Each zone must take in that seat's cards, face-down ones too, and leave out the muck and the stub. Drag a
        zone or its corners, or drag on bare picture to draw the chosen one afresh. The arrow keys move it, and with
        Shift resize it. Clear the table before you save, as whatever lies there is taken for print on the felt.
      </p>
      <${ZoneEditor} zones=${zones} offered=${offered} live=${live} onChange=${setZones}>
        ${keys}<button id="no-zones" onClick=${() => setZones({})}>Remove all zones</button>
      <//>
      <div id="zone-warnings" role="status">${saved.zone_warnings.map((text) => html`<p class="poor">${text}</p>`)}</div>`;
  }

  return html`<${Step} id="zoning" number="4" title="Seats">${body()}<//>`;
}
