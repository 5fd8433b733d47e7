// One table at a glance. A tile keeps its height, so that none moves when another has news.
import { element, write } from "/static/shared/page.js";
import { kindLabel, room } from "./shared.js";

const IDLE_MINUTES = 5;
const MOST_PIPS = 10;
const STATES = { silent: "No signal", closed: "Closed", paused: "Paused" };
const CHANGES = { sent: "Stakes sent, not taken yet", "next-hand": "New stakes next hand" };
const FAULTS = { stale: "No picture", off: "Panel lost" };

const isAbsent = (state) => !state || state === "none";
const isFaulty = (state) => !isAbsent(state) && state !== "on";

// An alert comes by way of two disks. If either is failing or behind, the status still tells.
const isCallHeldUp = (table) =>
  table.floor_called && table.state !== "closed" && (table.behind || !table.recording || !room.hub.health.recording);

export function newTile(id) {
  const parts = ["name", "game", "stakes", "pips", "seats", "pace", "camera", "panel", "state"];
  const tile = Object.fromEntries(parts.map((className) => [className, element("span", { className })]));
  const line = (className, ...children) => element("p", { className }, ...children);
  tile.pips.ariaHidden = "true";
  tile.box = element("input", { type: "checkbox" });
  tile.link = element("a", { href: `/floor/hands?${new URLSearchParams({ table: id })}` }, "Hands");
  tile.item = element(
    "li",
    {},
    element("label", { className: "tick" }, tile.box, tile.name),
    tile.link,
    line("playing-now", tile.game, tile.stakes),
    line("figures", tile.pips, tile.seats, tile.pace),
    line("health", tile.camera, tile.panel),
    line("foot", tile.state),
  );
  tile.item.dataset.table = id;
  return tile;
}

function showHealth(node, device, state) {
  const [absent, well] = [isAbsent(state), state === "on"];
  write(node, absent ? `No ${device.toLowerCase()}` : well ? `✓ ${device}` : `✕ ${FAULTS[state] ?? `${device} ${state}`}`);
  node.className = absent ? "" : well ? "well" : "ill";
}

// What matters most about the table now, and its tone.
function footOf(table, alerts) {
  if (isCallHeldUp(table)) return [`▲ ${kindLabel("floor-call")}`, "call"];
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

export const needsAttention = (table, alerts) =>
  alerts.length > 0 ||
  isCallHeldUp(table) ||
  (table.state !== "closed" && (table.state === "silent" || !table.recording || [table.camera, table.panel].some(isFaulty)));

export function showTile(tile, table, alerts) {
  const [foot, tone] = footOf(table, alerts);
  const pips = Math.min(table.seats, MOST_PIPS);
  write(tile.name, table.name);
  tile.link.ariaLabel = `Hands of ${table.name}`;
  write(tile.game, table.game);
  write(tile.stakes, table.stakes || "No stakes set");
  write(tile.pips, "●".repeat(Math.min(table.seats_filled, pips)).padEnd(pips, "○"));
  write(tile.seats, `${table.seats_filled}/${table.seats} seats`);
  write(tile.pace, table.hands_an_hour === null ? "" : `${table.hands_an_hour} hands/h`);
  showHealth(tile.camera, "Camera", table.camera);
  showHealth(tile.panel, "Panel", table.panel);
  write(tile.state, foot);
  tile.item.className = `${table.state} ${tone}`;
}
