// How the floor's pages write counts, times and the kinds of alert.
import { capital, html } from "/static/shared/ui.js";

const KINDS = { silent: "Silent table", "no-broker": "No broker", refused: "Change refused", "journal-damaged": "Damaged journal", "colour-up": "Colour-up", unbalanced: "Balance tables" };

export const inOrder = new Intl.Collator(undefined, { numeric: true }).compare;
export const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
export const kindLabel = (kind) => (Object.hasOwn(KINDS, kind) ? KINDS[kind] : capital(kind.replaceAll("-", " ")));
export const handLink = (journal, hand) => html`<a href=${`/floor/hands/${journal}/${hand}`}>Hand ${hand}</a>`;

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
