// The floor's main page: the alerts, a tile for each table, and the choice of tables for new stakes.
import { notify } from "/static/shared/page.js";
import { html, useMemo, useState } from "/static/shared/ui.js";
import { showPage, useFloor, useName } from "../shared/frame.js";
import { counted, inOrder } from "../shared/words.js";
import { ClockStrip } from "../tournament/clock-face.js";
import { Alerts, mostUrgentFirst } from "./alerts.js";
import { matches } from "./find.js";
import { LivePrompt, PastRulings } from "./own-table.js";
import { StakesDialog } from "./stakes.js";
import { footOf, needsAttention, Tile } from "./tile.js";

const ROOMY_TILES = 30;

function totals(tables) {
  const open = tables.filter(({ state }) => state !== "closed" && state !== "silent");
  const players = open.reduce((sum, table) => sum + table.seats_filled, 0);
  return tables.length > 1 ? `${open.length} of ${tables.length} running, ${counted(players, "player")}` : "";
}

function Tables({ room: { tables, hub, heard, renamed }, alerts, isOwnTable, nameField }) {
  const [typed, setTyped] = useState("");
  const [onlyTroubled, setOnlyTroubled] = useState(false);
  // A tick counts while a search hides it, so that tables can be gathered from several searches.
  const [ticked, setTicked] = useState(new Set());
  const [changing, setChanging] = useState(false);

  const choose = (id, on) => setTicked((now) => new Set(on ? [...now, id] : [...now].filter((each) => each !== id)));

  function tileOf(id, table) {
    const own = alerts.filter((alert) => alert.table === id);
    const [foot, troubled] = [footOf(table, own, hub), needsAttention(table, own, hub)];
    const hidden = (typed !== "" && !matches(typed, table, foot[0])) || (onlyTroubled && !troubled);
    const tile = { id, table, foot, troubled, hidden, chosen: ticked.has(id) };
    return { ...tile, node: html`<${Tile} key=${id} ...${tile} onChoose=${choose} />` };
  }

  // A table with no news keeps its node, which Preact then passes over. A room may have hundreds.
  const made = useMemo(() => new WeakMap(), [alerts, hub, typed, onlyTroubled, ticked]);
  const ids = useMemo(() => Object.keys(tables).sort((a, b) => inOrder(tables[a].name, tables[b].name)), [renamed]);
  const tiles = ids.map((id) => made.get(tables[id]) ?? made.set(tables[id], tileOf(id, tables[id])).get(tables[id]));
  const chosen = tiles.filter((tile) => tile.chosen || tiles.length === 1);
  // A closed table would take the change whenever it next opened, so it is chosen only by hand.
  const left = tiles.filter((tile) => !tile.hidden && !tile.chosen && tile.table.state !== "closed");
  const unseen = chosen.filter((tile) => tile.hidden).length;
  const count = chosen.length && tiles.length > 1 ? ` (${chosen.length}${unseen ? `, ${unseen} not shown` : ""})` : "";

  const chooseAll = () => setTicked(new Set(left.length ? [...ticked, ...left.map(({ id }) => id)] : []));
  const openStakes = () => (chosen.length ? setChanging(true) : notify("Choose the tables first: tick them, or press Choose all."));
  function sent() {
    setChanging(false);
    setTicked(new Set());
  }

  return html`
    <section aria-labelledby="tables-title">
      <div class="bar">
        <h2 id="tables-title">${isOwnTable ? "This table" : "Tables"} <span id="totals" class="quiet">${totals(tiles.map(({ table }) => table))}</span></h2>
        ${!isOwnTable && html`
          <input id="filter" type="search" aria-label="Find tables by name, game, stakes or state" placeholder="Find" size="14" onInput=${({ target }) => setTyped(target.value)} />
          <button id="troubled" aria-pressed=${onlyTroubled} onClick=${() => setOnlyTroubled(!onlyTroubled)}>Trouble (${tiles.filter((tile) => tile.troubled).length})</button>
          <button id="choose-all" onClick=${chooseAll}>${chosen.length && !left.length ? "Choose none" : "Choose all"}</button>`}
        <button id="open-stakes" onClick=${openStakes}>Stakes or level${count}</button>
      </div>
      <p id="no-tables" class="quiet" hidden=${!heard || tiles.length > 0}>No table has reported yet. Give each a <code>[hub]</code> section that names this room's broker.</p>
      <p id="none-found" class="quiet" hidden=${!tiles.length || tiles.some((tile) => !tile.hidden)}>No table matches.</p>
      <div class=${isOwnTable ? "own-table" : null}>
        <ul id="tiles" class=${tiles.length > ROOMY_TILES ? "dense" : null}>${tiles.map(({ node }) => node)}</ul>
        ${isOwnTable && html`<${LivePrompt} />`}
      </div>
      ${changing && html`<${StakesDialog} ids=${chosen.map(({ id }) => id)} tables=${tables} nameField=${nameField} onSent=${sent} onClose=${() => setChanging(false)} />`}
    </section>`;
}

showPage(({ isOwnTable, isFloor }) => {
  const [room, nameField] = [useFloor(), useName()];
  const alerts = useMemo(() => mostUrgentFirst(room.alerts), [room.alerts]);
  return html`
    ${!isOwnTable && html`<h1 class="unseen">The floor</h1>`}
    <${Alerts} open=${alerts} heard=${room.heard} nameField=${nameField} />
    ${Object.entries(room.tournaments).map(([id, tournament]) => html`<${ClockStrip} key=${id} id=${id} tournament=${tournament} />`)}
    <${Tables} key="tables" room=${room} alerts=${alerts} isOwnTable=${isOwnTable} nameField=${nameField} />
    ${isOwnTable && isFloor && html`<${PastRulings} tables=${room.tables} />`}`;
});
