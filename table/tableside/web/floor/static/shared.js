// What the floor's pages share: the live room, the user's name, times and searches.
import { byId, element, follow, notify, rebuild } from "/static/shared/page.js";
import { chime } from "./chime.js";
import { keepsWatch } from "./watch.js";

const NAME_KEY = "tableside-floor-name";
const KINDS = { silent: "Silent table", "no-broker": "No broker", refused: "Change refused", "journal-damaged": "Damaged journal" };
const TITLE = document.title;

export const room = { tables: {}, alerts: {}, hub: {} };
export const inOrder = new Intl.Collator(undefined, { numeric: true }).compare;
export const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const kindLabel = (kind) => (Object.hasOwn(KINDS, kind) ? KINDS[kind] : capital(kind.replaceAll("-", " ")));
export const row = (...cells) => element("tr", {}, ...cells.map((cell) => element("td", {}, cell ?? "–")));
export const handLink = (journal, hand, text = `Hand ${hand}`) =>
  element("a", { href: `/floor/hands/${journal}/${hand}` }, text);

// `when` is seconds since 1970, or ISO text. Today's date is left out.
export function timeOf(when) {
  const date = new Date(typeof when === "number" ? when * 1000 : when);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString([], { dateStyle: today ? undefined : "medium", timeStyle: "medium" });
}

export function duration(seconds) {
  if (seconds < 60) return `${Math.max(0, Math.round(seconds))} s`;
  return seconds < 5400 ? `${Math.floor(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

function showTrouble(...texts) {
  const shown = texts.filter(Boolean);
  rebuild(byId("trouble"), shown, () => shown.map((text) => element("p", {}, text)));
}

function showHeader() {
  const open = Object.keys(room.alerts).length;
  const { trouble, recording } = room.hub.health;
  Object.assign(byId("alert-count"), { hidden: !open, textContent: counted(open, "alert") });
  document.title = open ? `(${open}) ${TITLE}` : TITLE;
  byId("simulated").hidden = !Object.values(room.tables).some((table) => table.simulated);
  showTrouble(
    trouble && `${trouble} The tables play on, and will catch up.`,
    !recording && "The floor's store cannot be written, so new hands and alerts are held back. Check the disk; the log says more.",
  );
}

// `onChange` gets each change after it is applied to `room`; the first after connecting is `whole`.
export function followRoom(onChange = () => {}, onLost = () => {}) {
  let known; // none before the first message, so that opening a page does not chime

  function apply(change) {
    for (const section of Object.keys(room)) {
      if (change.whole) room[section] = Object.create(null);
      for (const [key, fields] of Object.entries(change[section] ?? {})) {
        if (fields) room[section][key] = { ...room[section][key], ...fields };
        else delete room[section][key];
      }
    }
    if (change.alerts) {
      const open = Object.keys(room.alerts);
      if (known && open.some((id) => !known.has(id))) chime();
      known = new Set(open);
    }
    document.body.classList.remove("out-of-date");
    showHeader();
    onChange(change);
    document.dispatchEvent(new Event("room"));
  }

  function lose(why) {
    document.body.classList.add("out-of-date");
    showTrouble(`No connection: what is shown is out of date, and alerts may be waiting. ${why ?? ""}`);
    onLost();
  }

  const reconsider = follow("/api/floor/stream", apply, lose, keepsWatch);
  addEventListener("storage", reconsider);
}

// Resolves to the answer, or to null once the user has been told why there is none.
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

// A search form is kept in the page's address, so that Back and bookmarks bring it again.
// `complete` adds what an empty field stands for, so that the exports cover what the page does.
export function keepSearch(form, search, complete = () => {}) {
  for (const [name, value] of new URLSearchParams(location.search)) {
    const field = form.elements.namedItem(name);
    if (field?.type === "checkbox") field.checked = true;
    else if (field) field.value = value;
  }

  function run() {
    const filled = [...new FormData(form)].filter(([, value]) => value);
    history.replaceState(null, "", `?${new URLSearchParams(filled)}`);
    const seconds = (name, value) => (["since", "until"].includes(name) ? new Date(value) / 1000 : value);
    const query = new URLSearchParams(filled.map(([name, value]) => [name, seconds(name, value)]));
    complete(query);
    for (const link of document.querySelectorAll("[data-export]")) link.search = query;
    search(query);
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    run();
  };
  form.onchange = ({ target }) => target.matches("select, [type=checkbox]") && run();
  run();
}

const names = document.querySelectorAll("input.who");
for (const field of names) {
  field.value ||= localStorage.getItem(NAME_KEY) ?? "";
  field.oninput = () => {
    localStorage.setItem(NAME_KEY, field.value);
    for (const other of names) if (other !== field) other.value = field.value;
  };
}
