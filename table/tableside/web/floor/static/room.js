// The floor's screen: alerts, a tile for each table, and the choice of tables for new stakes.
import { byId, notify, write } from "/static/shared/page.js";
import { mostUrgentFirst, showAlerts } from "./alerts.js";
import { matches } from "./find.js";
import { counted, followRoom, inOrder, room } from "./shared.js";
import { openStakes } from "./stakes.js";
import { needsAttention, newTile, showTile } from "./tile.js";

const ROOMY_TILES = 30;
const tiles = new Map();

const isShown = (id) => !tiles.get(id).item.hidden;
// A tick counts while a search hides it, so that tables can be gathered from several searches.
const chosenIds = () => [...tiles.keys()].filter((id) => tiles.size === 1 || tiles.get(id).box.checked);
// A closed table would take the change whenever it next opened, so it is chosen only by hand.
const leftToChoose = () =>
  [...tiles.keys()].filter((id) => isShown(id) && !tiles.get(id).box.checked && room.tables[id].state !== "closed");

function showChoice() {
  const chosen = chosenIds().length;
  write(byId("choose-all"), chosen && !leftToChoose().length ? "Choose none" : "Choose all");
  const hidden = chosenIds().filter((id) => !isShown(id)).length;
  const count = hidden ? `${chosen}, ${hidden} not shown` : chosen;
  write(byId("open-stakes"), chosen && tiles.size > 1 ? `Stakes or level (${count})` : "Stakes or level");
}

function chooseNone() {
  for (const { box } of tiles.values()) box.checked = false;
  showChoice();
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
  for (const alert of mostUrgentFirst()) alerts.set(alert.table, [...(alerts.get(alert.table) ?? []), alert]);
  for (const id of ids) {
    const [tile, table] = [tiles.get(id), room.tables[id]];
    if (!table) continue;
    showTile(tile, table, alerts.get(id) ?? []);
    tile.troubled = needsAttention(table, alerts.get(id) ?? []);
    const hidden = !matches(byId("filter").value, table, tile.state.textContent) || (byId("troubled").ariaPressed === "true" && !tile.troubled);
    if (tile.item.hidden !== hidden) tile.item.hidden = hidden;
  }
  const open = Object.values(room.tables).filter(({ state }) => state !== "closed" && state !== "silent");
  const players = open.reduce((sum, table) => sum + table.seats_filled, 0);
  write(byId("totals"), tiles.size > 1 ? `${open.length} of ${tiles.size} running, ${counted(players, "player")}` : "");
  write(byId("troubled"), `Trouble (${[...tiles.values()].filter((tile) => tile.troubled).length})`);
  byId("none-found").hidden = !tiles.size || [...tiles.keys()].some(isShown);
  showChoice();
}

followRoom(({ whole, tables = {}, alerts, hub }) => {
  if (whole || Object.values(tables).some((fields) => !fields || "name" in fields)) arrange();
  if (alerts) showAlerts();
  // A new sequence number alone changes nothing on a tile.
  const changed = Object.keys(tables).filter((id) => Object.keys(tables[id] ?? {}).join() !== "sequence");
  if (alerts || hub || changed.length) showTables(alerts || hub ? tiles.keys() : changed);
});

byId("tiles").onchange = showChoice;
byId("filter").oninput = () => showTables(tiles.keys());
byId("troubled").onclick = () => {
  byId("troubled").ariaPressed = String(byId("troubled").ariaPressed !== "true");
  showTables(tiles.keys());
};
byId("choose-all").onclick = () => {
  const left = leftToChoose();
  if (!left.length) return chooseNone();
  for (const id of left) tiles.get(id).box.checked = true;
  showChoice();
};
byId("open-stakes").onclick = () => {
  const tables = chosenIds();
  if (tables.length) openStakes(tables, chooseNone);
  else notify("Choose the tables first: tick them, or press Choose all.");
};
