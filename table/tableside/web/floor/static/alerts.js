// The open alerts: floor calls first, then the longest waiting.
import { byId, element, notify, post } from "/static/shared/page.js";
import { duration, handLink, kindLabel, room } from "./shared.js";

const SETTLE_MS = 500;
const rows = new Map();

const rank = (alert) => alert.kind !== "floor-call";
export const mostUrgentFirst = () => Object.values(room.alerts).sort((a, b) => rank(a) - rank(b) || a.id - b.id);

function acknowledge(alerts) {
  const name = byId("who").value.trim();
  if (name) return post("/api/floor/acknowledge", { alerts, name });
  notify("Type your name first. It is kept with each alert that you acknowledge.");
  byId("who").focus();
}

function alertRow({ id, name, kind, text, journal, hand }) {
  const key = element("button", { onclick: () => acknowledge([id]) }, "Acknowledge");
  key.ariaLabel = `Acknowledge: ${name} ${kindLabel(kind)}`;
  const parts = [
    element("strong", { className: "where" }, name || "The room"),
    element("span", { className: "what" }, element("strong", {}, kindLabel(kind)), " ", text),
    element("span", { className: "age" }),
    hand ? handLink(journal, hand) : element("span"),
  ];
  return element("li", { className: kind === "floor-call" ? "call" : "" }, ...parts, key);
}

// An alert's words change when its fault passes, and its hand when Next hand is undone.
function rowFor(alert) {
  const [row, says] = [rows.get(alert.id), JSON.stringify(alert)];
  if (row?.dataset.says === says) return row;
  const fresh = alertRow(alert);
  row?.replaceChildren(...fresh.children);
  rows.set(alert.id, row ?? fresh);
  rows.get(alert.id).dataset.says = says;
  return rows.get(alert.id);
}

function showAges() {
  for (const [id, row] of rows) row.querySelector(".age").textContent = duration(Date.now() / 1000 - room.alerts[id].at);
}

// A row that slides under a finger must not take a tap that was meant for another.
function hold(key) {
  key.disabled = true;
  setTimeout(() => (key.disabled = false), SETTLE_MS);
}

export function showAlerts() {
  const list = byId("alerts");
  const before = [...list.children];
  const open = mostUrgentFirst();
  for (const [id, row] of rows) if (!room.alerts[id] && rows.delete(id)) row.remove();
  open.forEach((alert, place) => {
    const row = rowFor(alert);
    if (list.children[place] !== row) list.insertBefore(row, list.children[place] ?? null);
    if (before[place] && before[place] !== row) hold(row.querySelector("button"));
  });
  showAges();
  byId("no-alerts").hidden = open.length > 0;
  Object.assign(byId("acknowledge-all"), { hidden: open.length < 2, textContent: `Acknowledge all ${open.length}` });
}

byId("acknowledge-all").onclick = () => {
  const alerts = [...rows.keys()];
  if (confirm(`Acknowledge all ${alerts.length} alerts?`)) acknowledge(alerts);
};
setInterval(showAges, 1000);
