// The open alerts: floor calls first, then the longest waiting.
import { byId, notify, post } from "/static/shared/page.js";
import { html, useEffect, useLayoutEffect, useMemo, useRef, useState } from "/static/shared/ui.js";
import { ChimeKey } from "../shared/chime.js";
import { duration, handLink, kindLabel } from "../shared/words.js";

const SETTLE_MS = 500;

const rank = (alert) => alert.kind !== "floor-call";
export const mostUrgentFirst = (alerts) => Object.values(alerts).sort((a, b) => rank(a) - rank(b) || a.id - b.id);

// A row that slides under a finger must not take a tap that was meant for another.
function Alert({ alert: { id, name, kind, text, journal, hand, at }, displaced, now, acknowledge }) {
  const key = useRef();
  useLayoutEffect(() => {
    if (!displaced) return;
    const button = Object.assign(key.current, { disabled: true });
    setTimeout(() => (button.disabled = false), SETTLE_MS);
  }, [displaced]);
  return html`
    <li class=${kind === "floor-call" ? "call" : null}>
      <strong class="where">${name || "The room"}</strong>
      <span class="what"><strong>${kindLabel(kind)}</strong> ${text}</span>
      <span class="age">${duration(now - at)}</span>
      ${hand ? handLink(journal, hand) : html`<span></span>`}
      <button ref=${key} aria-label=${`Acknowledge: ${name} ${kindLabel(kind)}`} onClick=${() => acknowledge([id])}>Acknowledge</button>
    </li>`;
}

export function Alerts({ open, heard, nameField }) {
  const [now, setNow] = useState(Date.now() / 1000);
  useEffect(() => void setInterval(() => setNow(Date.now() / 1000), 1000), []);
  // For each place in the list, the alert that it held before the list last changed.
  const order = useRef([]);
  const before = useMemo(() => {
    const last = order.current;
    order.current = open.map(({ id }) => id);
    return last;
  }, [open]);

  function acknowledge(alerts) {
    const name = byId("who").value.trim();
    if (name) return post("/api/floor/acknowledge", { alerts, name });
    notify("Type your name first. It is kept with each alert that you acknowledge.");
    byId("who").focus();
  }
  const acknowledgeAll = () => confirm(`Acknowledge all ${open.length} alerts?`) && acknowledge(open.map(({ id }) => id));
  const rows = useMemo(() => open.map((alert, place) => html`
    <${Alert} key=${alert.id} alert=${alert} displaced=${before[place] !== alert.id && before[place]} now=${now} acknowledge=${acknowledge} />`), [open, now]);

  return html`
    <section aria-labelledby="alerts-title">
      <div class="bar">
        <h2 id="alerts-title">Alerts</h2>
        <label class="inline">Your name <input id="who" size="14" ...${nameField} /></label>
        <${ChimeKey} />
        <button id="acknowledge-all" hidden=${open.length < 2} onClick=${acknowledgeAll}>Acknowledge all ${open.length}</button>
      </div>
      <p id="no-alerts" class="quiet" hidden=${!heard || open.length > 0}>No alert is waiting.</p>
      <ul id="alerts" aria-live="polite">${rows}</ul>
    </section>`;
}
