// What every page of the floor has around it: the count of alerts, the chime and any trouble.
import { byId, notify } from "/static/shared/page.js";
import { html, render, useLayoutEffect, useState } from "/static/shared/ui.js";
import { keepsWatch } from "./background-tab.js";
import { chime } from "./chime.js";
import { useRoom } from "./live-room.js";
import { counted } from "./words.js";

const NAME_KEY = "tableside-floor-name";
const TITLE = document.title;
let knownAlerts; // none before the first message, so that opening a page does not chime

function troubles({ lost, hub: { health } }) {
  if (lost !== null) return [`No connection: what is shown is out of date, and alerts may be waiting. ${lost}`];
  return [
    health.trouble && `${health.trouble} The tables play on, and will catch up.`,
    !health.recording && "The floor's store cannot be written, so new hands and alerts are held back. Check the disk; the log says more.",
  ].filter(Boolean);
}

function showFrame(room, change) {
  document.body.classList.toggle("out-of-date", !change);
  render(troubles(room).map((text) => html`<p>${text}</p>`), byId("trouble"));
  if (change?.tables) byId("simulated").hidden = !Object.values(room.tables).some((table) => table.simulated);
  if (!change?.alerts) return;
  const open = Object.keys(room.alerts);
  if (knownAlerts && open.some((id) => !knownAlerts.has(id))) chime();
  knownAlerts = new Set(open);
  Object.assign(byId("alert-count"), { hidden: !open.length, textContent: counted(open.length, "alert") });
  document.title = open.length ? `(${open.length}) ${TITLE}` : TITLE;
}

// As useRoom, and it keeps the page's header up to date.
export function useFloor(onChange) {
  return useRoom((room, change) => {
    showFrame(room, change);
    onChange?.(room, change);
  }, keepsWatch);
}

// For a page that needs nothing from the room but its header, and so need not be drawn again with it.
export function WatchAlerts() {
  useFloor();
  return null;
}

// The supervisor's name, which this device remembers.
export function useName() {
  const [name, setName] = useState(() => localStorage.getItem(NAME_KEY) ?? "");
  useLayoutEffect(() => localStorage.setItem(NAME_KEY, name), [name]);
  return { value: name, onInput: ({ target }) => setName(target.value), maxlength: 80, autocomplete: "off" };
}

// Resolves to the answer, or to null once `tell` has been given the reason that there is none.
export async function get(path, tell = notify) {
  try {
    const response = await fetch(path);
    if (response.status === 401) location.reload();
    const answer = await response.json();
    if (response.ok) return answer;
    tell(answer.error);
  } catch {
    tell("There was no answer. Check the connection.");
  }
  return null;
}

// A table that scrolls sideways on a narrow screen. A null cell is shown as a dash.
export const Listing = ({ id, label, heads, rows, look }) => html`
  <div class="scrolls" tabindex="0" role="region" aria-label=${label}>
    <table class=${look}>
      <thead><tr>${heads.map((head) => html`<th>${head}</th>`)}</tr></thead>
      <tbody id=${id}>${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell ?? "–"}</td>`)}</tr>`)}</tbody>
    </table>
  </div>`;

// The page gets the values that its template put on the main element.
export const showPage = (Page) => render(html`<${Page} ...${JSON.parse(byId("page").dataset.values)} />`, byId("page"));
