// Checking a deck that is spread face up, and teaching it. A key names its route in data-deck.
import { byId, post } from "./page.js";

const PATIENCE_MS = 300000;
const keys = [...document.querySelectorAll("[data-deck]")];

export function showTaught(taught) {
  for (const key of keys) key.hidden = key.dataset.deck === "forget" && !taught;
}

export function showLesson(text, tone = "") {
  Object.assign(byId("lesson"), { textContent: text, className: tone });
}

async function showDeck({ target }) {
  for (const key of keys) key.disabled = true;
  showLesson("Looking at the deck. This can take a minute …");
  const lesson = await post(`/api/deck/${target.dataset.deck}`, {}, PATIENCE_MS);
  for (const key of keys) key.disabled = false;
  if (!lesson) return showLesson("");
  const well = !lesson.missing?.length && !lesson.doubled?.length && (lesson.taught || target.dataset.deck !== "teach");
  showLesson(`${well ? "✓" : "✕"} ${lesson.summary}`, well ? "good" : "poor");
  showTaught(lesson.taught);
}

for (const key of keys) key.onclick = showDeck;

// `action` is "check", "teach" or "forget". Resolves to the verdict's `text`, its `tone` (a class)
// and whether a deck is now `taught`; or to null once the user has been told what went wrong.
export async function lookAtDeck(action) {
  const lesson = await post(`/api/deck/${action}`, {}, PATIENCE_MS);
  if (!lesson) return null;
  const well = !lesson.missing?.length && !lesson.doubled?.length && (lesson.taught || action !== "teach");
  return { text: `${well ? "✓" : "✕"} ${lesson.summary}`, tone: well ? "good" : "poor", taught: lesson.taught };
}
