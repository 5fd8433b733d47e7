// The floor's screen: alerts, a tile for each table, and new stakes for the chosen ones.
import { byId, element, notify, post } from "/static/page.js";
import { showAlerts } from "./alerts.js";
import { counted, followRoom, inOrder, room } from "./shared.js";

const IDLE_MINUTES = 5;
const ROOMY_TILES = 30;
const NAMES_LISTED = 12;
const STATES = { silent: "No signal", closed: "Closed", paused: "Paused" };
const CHANGES = { sent: "Stakes sent, not taken yet", "next-hand": "New stakes next hand" };
const FAULTS = { stale: "no picture", fault: "fault", off: "unplugged" };
const LINES = ["state", "game", "stakes", "figures", "now", "change"];
const tiles = new Map();

const shownIds = () => [...tiles].filter(([, tile]) => !tile.item.hidden).map(([id]) => id);
const chosenIds = () => (tiles.size === 1 ? shownIds() : shownIds().filter((id) => tiles.get(id).box.checked));

function newTile(id) {
  const tile = Object.fromEntries(LINES.map((className) => [className, element("p", { className })]));
  for (const part of ["name", "camera", "panel", "disk"]) tile[part] = element("span");
  tile.box = element("input", { type: "checkbox", onchange: showChoice });
  tile.link = element("a", { href: `/floor/hands?${new URLSearchParams({ table: id })}` }, "Hands");
  const title = element("label", { className: "tick" }, tile.box, tile.name);
  const health = element("p", { className: "health" }, tile.camera, tile.panel, tile.disk);
  const lines = LINES.map((line) => tile[line]);
  tile.item = element("li", {}, title, tile.link, ...lines, health);
  tile.item.dataset.table = id;
  return tile;
}

function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function showHealth(node, device, state) {
  write(node, !state || state === "none" ? `No ${device.toLowerCase()}` : state === "on" ? `✓ ${device}` : `✕ ${device}: ${FAULTS[state] ?? state}`);
  node.className = state === "on" ? "well" : state && state !== "none" ? "ill" : "";
}

function showTile(id, alerts) {
  const [tile, table] = [tiles.get(id), room.tables[id]];
  const live = table.state === "playing" || table.state === "paused";
  const idle = live && table.idle_minutes >= IDLE_MINUTES && `idle ${table.idle_minutes} min`;
  const pace = table.hands_an_hour === null ? "" : ` · ${table.hands_an_hour} hands/h`;
  write(tile.name, table.name);
  write(tile.state, [alerts && `▲ ${counted(alerts, "alert")}`, STATES[table.state]].filter(Boolean).join(" · "));
  write(tile.game, table.game);
  write(tile.stakes, table.stakes || "No stakes set");
  write(tile.figures, `${table.seats_filled}/${table.seats} seats${pace}`);
  write(tile.now, [`Hand ${table.hand}`, idle || table.street].filter(Boolean).join(" · "));
  write(tile.change, CHANGES[table.change] ?? "");
  showHealth(tile.camera, "Camera", table.camera);
  showHealth(tile.panel, "Panel", table.panel);
  write(tile.disk, table.recording ? "" : "✕ Not recording");
  tile.disk.className = "ill";
  tile.item.className = `${table.state} ${alerts ? "alerted" : ""}`;
  const words = byId("filter").value.toLowerCase().split(/\s+/);
  const about = `${table.name} ${table.game} ${table.stakes} ${tile.state.textContent}`.toLowerCase();
  tile.item.hidden = !words.every((word) => about.includes(word));
}

function showChoice() {
  const chosen = chosenIds().length;
  write(byId("choose-all"), chosen && chosen === shownIds().length ? "Choose none" : "Choose all");
  write(byId("open-stakes"), chosen && tiles.size > 1 ? `Stakes or level: ${counted(chosen, "table")}` : "Stakes or level");
}

function arrange() {
  for (const [id, tile] of tiles) if (!room.tables[id] && tiles.delete(id)) tile.item.remove();
  const ids = Object.keys(room.tables).sort((a, b) => inOrder(room.tables[a].name, room.tables[b].name));
  const list = byId("tiles");
  ids.forEach((id, place) => {
    if (!tiles.has(id)) tiles.set(id, newTile(id));
    if (list.children[place] !== tiles.get(id).item) list.insertBefore(tiles.get(id).item, list.children[place] ?? null);
  });
  list.classList.toggle("dense", ids.length > ROOMY_TILES);
  byId("no-tables").hidden = ids.length > 0;
}

function showTables(ids) {
  const alerts = new Map();
  for (const { table } of Object.values(room.alerts)) alerts.set(table, (alerts.get(table) ?? 0) + 1);
  for (const id of ids) if (room.tables[id]) showTile(id, alerts.get(id) ?? 0);
  const open = Object.values(room.tables).filter(({ state }) => state !== "closed" && state !== "silent");
  const players = open.reduce((sum, table) => sum + table.seats_filled, 0);
  write(byId("totals"), tiles.size > 1 ? `${open.length} of ${tiles.size} running, ${counted(players, "player")}` : "");
  showChoice();
}

followRoom(({ whole, tables = {}, alerts }) => {
  if (whole || Object.values(tables).some((fields) => !fields || "name" in fields)) arrange();
  if (alerts) showAlerts();
  // A new sequence number alone changes nothing on a tile.
  const changed = Object.keys(tables).filter((id) => Object.keys(tables[id] ?? {}).join() !== "sequence");
  showTables(alerts ? tiles.keys() : changed);
});

byId("filter").oninput = () => showTables(tiles.keys());
byId("choose-all").onclick = () => {
  const choose = chosenIds().length < shownIds().length;
  for (const id of shownIds()) tiles.get(id).box.checked = choose;
  showChoice();
};
byId("cancel-stakes").onclick = () => byId("stakes").close();

byId("open-stakes").onclick = () => {
  const tables = chosenIds();
  if (!tables.length) return notify("Choose the tables first: tick them, or press Choose all.");
  const names = tables.map((id) => room.tables[id].name).sort(inOrder);
  const others = names.length - NAMES_LISTED;
  byId("stakes-tables").textContent = names.slice(0, NAMES_LISTED).join(", ") + (others > 0 ? ` and ${others} more` : "");
  byId("send-stakes").textContent = `Change ${counted(tables.length, "table")}`;
  byId("stakes-form").onsubmit = async (event) => {
    event.preventDefault();
    const amounts = [...new FormData(event.target)].filter(([, amount]) => amount.trim());
    const stakes = amounts.length ? Object.fromEntries(amounts) : null;
    const order = { tables, stakes, level: byId("level").value.trim() || null, name: byId("stakes-name").value };
    if (!(await post("/api/floor/stakes", order))) return;
    byId("stakes").close();
    notify(`Sent to ${counted(tables.length, "table")}, for their next hand.`);
  };
  byId("stakes").showModal();
};
