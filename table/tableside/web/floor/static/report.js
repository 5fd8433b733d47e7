// The shift report, with its plots.
import { byId, element, shape } from "/static/shared/page.js";
import { counted, duration, followRoom, get, handLink, keepSearch, kindLabel, row, timeOf } from "./shared.js";

const SHIFT_HOURS = 8;
const DAY = 24 * 3600;
const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [360, 200, 38, 10, 26];
const PLOTS = {
  hands_an_hour: "Hands an hour, at a table",
  corrections_per_100: "Corrections in 100 hands",
  checks_per_100: "“Check seat” in 100 hands",
};

function gridStep(most) {
  const power = 10 ** Math.floor(Math.log10(most / 4));
  return [1, 2, 5, 10].find((times) => times * power >= most / 4) * power;
}

function plot(key, { bars, bar_seconds: seconds, total }) {
  const start = bars[0].since;
  const slots = Math.max(4, (bars.at(-1).since - start) / seconds + 1);
  const most = Math.max(4, ...bars.map((bar) => bar[key]));
  const [step, slot] = [gridStep(most), (WIDTH - LEFT) / slots];
  const lines = Math.ceil(most / step);
  const y = (value) => HEIGHT - BOTTOM - (value / (lines * step)) * (HEIGHT - BOTTOM - TOP);
  const day = slots * seconds > DAY ? { month: "short", day: "numeric" } : null;
  const time = { timeStyle: "short" };
  const label = (at, style) => new Date(at * 1000).toLocaleString([], style);
  const parts = [];
  for (let line = 0; line <= lines; line++) {
    const at = y(line * step);
    parts.push(shape("line", { x1: LEFT, x2: WIDTH, y1: at, y2: at }), shape("text", { x: LEFT - 6, y: at + 4, "text-anchor": "end" }, line * step));
  }
  for (let place = 0; place < slots * 0.85; place += Math.ceil(slots / 4)) {
    parts.push(shape("text", { x: LEFT + place * slot, y: HEIGHT - 6 }, label(start + place * seconds, day ?? time)));
  }
  for (const bar of bars.filter((each) => each[key] !== null)) {
    const [x, top] = [LEFT + ((bar.since - start) / seconds + 0.08) * slot, Math.min(y(bar[key]), y(0) - 1)];
    const title = shape("title", {}, `${label(bar.since, { ...day, ...time })}: ${bar[key]}, from ${counted(bar.hands, "hand")}`);
    parts.push(shape("rect", { x, y: top, width: slot * 0.84, height: y(0) - top }, title));
  }
  const words = `${PLOTS[key]}, every ${duration(seconds)}: ${bars.map((bar) => bar[key] ?? "none").join(", ")}`;
  const caption = element("figcaption", {}, element("strong", {}, total[key]?.toFixed(1) ?? "–"), PLOTS[key]);
  return element("figure", { id: key }, caption, shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": words }, ...parts));
}

function fill(id, rows) {
  byId(id).replaceChildren(...rows);
}

function fillSpan(query) {
  if (!query.has("until")) query.set("until", Date.now() / 1000 + 60);
  if (!query.has("since")) query.set("since", query.get("until") - SHIFT_HOURS * 3600);
}

async function show(query) {
  const report = await get(`/api/floor/report?${query}`);
  if (!report) return;
  const { total, tables, bars } = report;
  byId("overall").textContent = bars.length
    ? `${counted(total.hands, "hand")} at ${counted(tables.filter(({ hands }) => hands).length, "table")}. Each bar is ${duration(report.bar_seconds)}.`
    : "No hand ended in this time.";
  byId("plots").replaceChildren(...(bars.length ? Object.keys(PLOTS).map((key) => plot(key, report)) : []));
  fill("by-table", tables.map((table) => row(table.name, table.hands, ...Object.keys(PLOTS).map((key) => table[key]?.toFixed(1)), table.alerts)));
  fill("by-alert", report.alerts.map(({ kind, count, open, mean_wait_seconds: wait }) => row(kindLabel(kind), count, open, wait === null ? null : duration(wait))));
  fill("rulings", report.rulings.map((ruling) => row(timeOf(ruling.at), ruling.table_name, handLink(ruling.journal, ruling.hand), ruling.name, ruling.reason)));
}

const start = new Date(Date.now() - SHIFT_HOURS * 3600_000);
start.setMinutes(-start.getTimezoneOffset()); // on the hour, and shifted so that its ISO text is local time
byId("search").elements.since.value = start.toISOString().slice(0, 16);
keepSearch(byId("search"), show, fillSpan);
followRoom();
