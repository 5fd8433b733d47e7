// The shift report. A figure is plotted by naming it in PLOTS, and listed by table in BY_TABLE.
import { html, useState } from "/static/shared/ui.js";
import { get, Listing, showPage, WatchAlerts } from "../shared/frame.js";
import { counted, duration, handLink, kindLabel, timeOf } from "../shared/words.js";
import { Plot } from "./plot.js";
import { Exports, SearchForm } from "./search.js";

const SHIFT_HOURS = 8;
const PLOTS = {
  hands_an_hour: "Hands an hour, at a table",
  corrections_per_100: "Corrections in 100 hands",
  checks_per_100: "“Check seat” in 100 hands",
};
// Each listing gives its columns' cells by their headings.
const BY_TABLE = {
  Table: (table) => table.name,
  Hands: (table) => table.hands,
  "Hands an hour": (table) => table.hands_an_hour?.toFixed(1),
  "Corrections in 100": (table) => table.corrections_per_100?.toFixed(1),
  "“Check seat” in 100": (table) => table.checks_per_100?.toFixed(1),
  Alerts: (table) => table.alerts,
};
const amount = (name) => (row) => Number(row[name]).toLocaleString("en", { minimumFractionDigits: row[name].includes(".") ? 2 : 0 });
const DROP = { Hands: (row) => row.hands, Rake: amount("rake"), Jackpot: amount("jackpot"), Drop: amount("drop"), Tips: amount("tips") };
const DROP_BY_TABLE = { Table: (table) => table.name, ...DROP };
const DROP_BY_HOUR = { "Hour from": ({ since }) => new Date(since * 1000).toLocaleString([], { weekday: "short", hour: "numeric", minute: "2-digit" }), ...DROP };
const BY_ALERT = {
  Kind: (alert) => kindLabel(alert.kind),
  Raised: (alert) => alert.count,
  "Still open": (alert) => alert.open,
  "Mean wait": ({ mean_wait_seconds: wait }) => (wait === null ? null : duration(wait)),
};
const RULINGS = {
  Time: (ruling) => timeOf(ruling.at),
  Table: (ruling) => ruling.table_name,
  Hand: (ruling) => handLink(ruling.journal, ruling.hand),
  By: (ruling) => ruling.name,
  "Ruling and reason": (ruling) => ruling.reason,
};
const EXPORTS = { "tables.csv": "Tables, CSV", "drop.csv": "Drop by table and hour, CSV", "hands.csv": "Hands, CSV", "alerts.csv": "Alerts, CSV", "rulings.csv": "Rulings, CSV", "hands.phhs": "Tracked hands, PHH" };

const Section = ({ id, title, columns, rows = [], look }) => html`
  <h2>${title}</h2>
  <${Listing} id=${id} label=${title} look=${look} heads=${Object.keys(columns)} rows=${rows.map((row) => Object.values(columns).map((cell) => cell(row)))} />`;

function overall({ total, tables, bars, bar_seconds: seconds }) {
  if (!bars.length) return "No hand ended in this time.";
  return `${counted(total.hands, "hand")} at ${counted(tables.filter(({ hands }) => hands).length, "table")}. Each bar is ${duration(seconds)}.`;
}

function shiftStart() {
  const start = new Date(Date.now() - SHIFT_HOURS * 3600_000);
  start.setMinutes(-start.getTimezoneOffset()); // on the hour, and shifted so that its ISO text is local time
  return start.toISOString().slice(0, 16);
}

function ShiftReport({ tables }) {
  const [report, setReport] = useState(null);
  const [query, setQuery] = useState(null);

  async function show(query) {
    // The empty fields are filled in here, so that the exports cover what the page does.
    if (!query.has("until")) query.set("until", Date.now() / 1000 + 60);
    if (!query.has("since")) query.set("since", query.get("until") - SHIFT_HOURS * 3600);
    setQuery(query);
    const found = await get(`/api/floor/report?${query}`);
    if (found) setReport(found);
  }

  return html`
    <h1>Shift report</h1>
    <${SearchForm} tables=${tables} label="Show" since=${shiftStart()} onSearch=${show} />
    <p id="overall">${report && overall(report)}</p>
    <div id="plots">${report?.bars.length > 0 && Object.entries(PLOTS).map(([figure, title]) => html`<${Plot} figure=${figure} title=${title} report=${report} />`)}</div>
    <${Section} id="by-table" title="By table" columns=${BY_TABLE} rows=${report?.tables} look="figures" />
    ${report?.drop_by_hour.length > 0 && html`
      <${Section} id="drop-by-table" title="The drop, by table" columns=${DROP_BY_TABLE} rows=${[...report.tables, { ...report.total, name: "All tables" }]} look="figures" />
      <${Section} id="drop-by-hour" title="The drop, by hour" columns=${DROP_BY_HOUR} rows=${report.drop_by_hour} look="figures" />`}
    <${Section} id="by-alert" title="Alerts" columns=${BY_ALERT} rows=${report?.alerts} look="figures" />
    <${Section} id="rulings" title="The floor's latest rulings" columns=${RULINGS} rows=${report?.rulings} />
    <h2>Export this shift</h2>
    <${Exports} files=${EXPORTS} query=${query} />`;
}

showPage((values) => html`<${WatchAlerts} /><${ShiftReport} ...${values} />`);
