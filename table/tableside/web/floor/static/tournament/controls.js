// Running a tournament: its clock's keys, the count of players, its tables and who has to move.
import { notify, post } from "/static/shared/page.js";
import { classes, html, useEffect, useMemo, useState } from "/static/shared/ui.js";
import { get, Listing } from "../shared/frame.js";
import { inOrder } from "../shared/words.js";
import { STATES, stakesText, timeText, useClock } from "./clock-face.js";
import { Levels } from "./levels.js";

const FIGURES = { entries: "Entries, with re-entries", extra_chips: "Add-on and rebuy chips", players_left: "Players left, by your count" };
const TABLE_STATES = { silent: "No signal: it will catch up", closed: "Closed" };
const work = (id, what, more) => post("/api/floor/clock", { id, do: what, ...more });

function Clock({ id, tournament, go }) {
  const { level, left, next, place } = useClock(tournament);
  const { state, levels } = tournament;
  function setTime(event) {
    event.preventDefault();
    const [, minutes, seconds = 0] = event.target.time.value.trim().match(/^(\d{1,3})(?:[:.]([0-5]\d))?$/) ?? [];
    if (!minutes) return notify("Write the time left in minutes, like 12 or 12:30.");
    work(id, "set", { seconds: minutes * 60 + Number(seconds) });
    event.target.reset();
  }
  return html`
    <section id="clock" class=${classes("box", state, level.is_break && "on-break")} aria-label="The clock">
      <p class="caption">${[level.name, STATES[state], level.colour_up].filter(Boolean).join(" · ")}</p>
      <p id="time" role="timer">${left === null ? "–" : timeText(left)}</p>
      <p id="now">${level.is_break ? `Then ${next.name}: ${stakesText(next)}` : stakesText(level)}</p>
      <div class="marks">
        <button id="run" class="primary" onClick=${() => work(id, state === "running" ? "pause" : "start")}>${{ running: "Pause", paused: "Resume", waiting: "Start" }[state]}</button>
        <button aria-label="Take off a minute" onClick=${() => work(id, "add", { seconds: -60 })}>− 1 min</button>
        <button aria-label="Add a minute" onClick=${() => work(id, "add", { seconds: 60 })}>+ 1 min</button>
        <button disabled=${place === 0} onClick=${() => go(place - 1)}>‹ Back</button>
        <button disabled=${place + 1 === levels.length} onClick=${() => go(place + 1)}>Next ›</button>
      </div>
      <form class="marks" onSubmit=${setTime}>
        <input name="time" aria-label="Time left" placeholder="12:30" size="6" autocomplete="off" />
        <button>Set the time left</button>
      </form>
    </section>`;
}

// Only what was typed is sent, so that two supervisors do not undo each other's figures.
function Figures({ id, tournament: { players_left: players, average_stack: average, chips_in_play: chips, entries } }) {
  const [stored, setStored] = useState({});
  const [typed, setTyped] = useState({});
  const load = () => get(`/api/floor/tournament?id=${id}`).then((found) => found && setStored(found));
  useEffect(() => void load(), [players, chips, entries]);
  async function save(event) {
    event.preventDefault();
    const figures = Object.fromEntries(Object.entries(typed).map(([name, text]) => [name, text.trim() || null]));
    if (!(await post("/api/floor/tournament", { id, ...figures }))) return;
    await load();
    setTyped({});
  }
  return html`
    <form id="figures" class="box" onSubmit=${save}>
      <dl>${Object.entries({ "Players left": players, "Average stack": average, "Chips in play": chips }).map(([label, value]) => html`<div><dt class="caption">${label}</dt><dd>${value ?? "–"}</dd></div>`)}</dl>
      <p class="quiet">The tables count the players and chips. Your own figures outrank theirs; empty a field to go back to theirs.</p>
      <div class="search">
        ${Object.entries(FIGURES).map(([name, label]) => html`
          <label>${label} <input name=${name} inputmode="numeric" size="10" autocomplete="off" value=${typed[name] ?? stored[name] ?? ""} onInput=${({ target }) => setTyped({ ...typed, [name]: target.value })} /></label>`)}
        <button disabled=${!Object.keys(typed).length}>Save</button>
      </div>
    </form>`;
}

function levelAt(table, level) {
  if (!table) return "Not heard from";
  if (table.state in TABLE_STATES) return TABLE_STATES[table.state];
  if (table.change) return `${level} from its next hand`;
  return table.level === level ? html`<span class="good">✓ ${level}</span>` : html`<span class="poor">✕ Not at this level: ${table.stakes}</span>`;
}

function Tables({ id, tournament: { tables: counts, level, moves, spare_table: spare }, tables }) {
  const nameOf = (table) => tables[table]?.name ?? table;
  const ids = Object.keys(counts).sort((a, b) => inOrder(nameOf(a), nameOf(b)));
  return html`
    <div class="bar"><h2>Tables</h2><button onClick=${async () => (await work(id, "resend")) && notify("The level is sent again.")}>Send the level again</button></div>
    <ul id="moves" aria-live="polite">${moves.map(({ table, text }) => html`<li><strong>${nameOf(table)}</strong> ${text}.</li>`)}</ul>
    ${spare && html`<p class="quiet">The shortest table's players would fit in the others' empty seats, so it could be broken.</p>`}
    <${Listing} id="tournament-tables" label="Its tables" heads=${["Table", "Players", "Game", "Level"]}
      rows=${ids.map((table) => [nameOf(table), counts[table], tables[table]?.game, levelAt(tables[table], level)])} />`;
}

export function Controls({ id, tournament, tables, onChange }) {
  const { title, levels, place } = tournament;
  // Moving the clock loses the time left in this level, so it asks first.
  const go = (to) => confirm(`Start ${levels[to].name.toLowerCase()} from its beginning?`) && work(id, "go", { place: to });
  const end = () => confirm(`End ${title}? Its clock and structure are removed, and its tables keep their last level.`) && work(id, "end");
  return html`
    <div class="bar">
      <h1>${title}</h1>
      <a class="key" href=${`/floor/wall?id=${id}`} target="_blank">Wall screen</a>
      <button onClick=${onChange}>Change structure or tables</button>
      <button onClick=${end}>End</button>
    </div>
    <div id="desk"><${Clock} id=${id} tournament=${tournament} go=${go} /><${Figures} id=${id} tournament=${tournament} /></div>
    ${Object.keys(tournament.tables).length > 0 && html`<${Tables} id=${id} tournament=${tournament} tables=${tables} />`}
    <h2>The structure</h2>
    ${useMemo(() => html`<${Levels} levels=${levels} current=${place} onGo=${go} />`, [levels, place])}`;
}
