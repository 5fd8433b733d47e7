// One table at a glance. A tile keeps its height, so that none moves when another has news.
import { classes, html, useMemo } from "/static/shared/ui.js";
import { kindLabel } from "../shared/words.js";

const IDLE_MINUTES = 5;
const MOST_PIPS = 10;
const STATES = { silent: "No signal", closed: "Closed", paused: "Paused" };
const CHANGES = { sent: "Stakes sent, not taken yet", "next-hand": "New stakes next hand" };
const FAULTS = { stale: "No picture", off: "Panel lost" };

const isAbsent = (state) => !state || state === "none";
const isFaulty = (state) => !isAbsent(state) && state !== "on";

// An alert passes through the table's disk and the hub's. If either holds it up, the status still shows the call.
const isCallHeldUp = (table, hub) =>
  table.floor_called && table.state !== "closed" && (table.behind || !table.recording || !hub.health.recording);

function Health({ device, state }) {
  if (isAbsent(state)) return html`<span>No ${device.toLowerCase()}</span>`;
  return state === "on" ? html`<span class="well">✓ ${device}</span>` : html`<span class="ill">✕ ${FAULTS[state] ?? `${device} ${state}`}</span>`;
}

// What matters most about the table now, and its tone.
export function footOf(table, alerts, hub) {
  if (isCallHeldUp(table, hub)) return [`▲ ${kindLabel("floor-call")}`, "call"];
  const others = alerts.length > 1 ? ` +${alerts.length - 1}` : "";
  if (alerts.length) return [`▲ ${kindLabel(alerts[0].kind)}${others}`, alerts[0].kind === "floor-call" ? "call" : "alerted"];
  if (table.state === "silent") return [`✕ ${STATES.silent}`, "faulty"];
  if (!table.recording) return ["✕ Not recording", "faulty"];
  if (table.behind && table.state !== "closed") return ["Catching up: alerts are late", "changing"];
  const news = [STATES[table.state], CHANGES[table.change]].filter(Boolean);
  if (news.length) return [news.join(" · "), table.change ? "changing" : ""];
  const idle = table.idle_minutes >= IDLE_MINUTES && `idle ${table.idle_minutes} min`;
  return [[`Hand ${table.hand}`, idle || (table.decided ? "decided" : table.street)].filter(Boolean).join(" · "), ""];
}

export const needsAttention = (table, alerts, hub) =>
  alerts.length > 0 ||
  isCallHeldUp(table, hub) ||
  (table.state !== "closed" && (table.state === "silent" || !table.recording || [table.camera, table.panel].some(isFaulty)));

export function Tile({ id, table, foot: [words, tone], chosen, hidden, onChoose }) {
  const { name, game, stakes, state, seats, seats_filled: filled, hands_an_hour: pace, camera, panel } = table;
  const pips = Math.min(seats, MOST_PIPS);
  // Most of a table's news changes nothing that its tile shows.
  return useMemo(() => html`
    <li data-table=${id} class=${classes(state, tone)} hidden=${hidden}>
      <label class="tick">
        <input type="checkbox" checked=${chosen} onChange=${({ target }) => onChoose(id, target.checked)} />
        <span class="name">${name}</span>
      </label>
      <a href=${`/floor/hands?${new URLSearchParams({ table: id })}`} aria-label=${`Hands of ${name}`}>Hands</a>
      <p class="playing-now"><span class="game">${game}</span><span class="stakes">${stakes || "No stakes set"}</span></p>
      <p class="figures">
        <span class="pips" aria-hidden="true">${"●".repeat(Math.min(filled, pips)).padEnd(pips, "○")}</span>
        <span class="seats">${filled}/${seats} seats</span>
        <span class="pace">${pace === null ? "" : `${pace} hands/h`}</span>
      </p>
      <p class="health"><${Health} device="Camera" state=${camera} /><${Health} device="Panel" state=${panel} /></p>
      <p class="foot">${words}</p>
    </li>`, [name, game, stakes, state, seats, filled, pace, camera, panel, words, tone, chosen, hidden]);
}
