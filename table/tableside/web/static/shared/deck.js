// Checking a deck that is spread face up under the camera, and teaching it to the table.
import { post } from "./page.js";

const PATIENCE_MS = 300000;

// `action` is "check", "teach" or "forget". Resolves to the verdict's `text`, its `tone` (a class)
// and whether a deck is now `taught`; or to null once the user has been told what went wrong.
export async function lookAtDeck(action) {
  const lesson = await post(`/api/deck/${action}`, {}, PATIENCE_MS);
  if (!lesson) return null;
  const well = !lesson.missing?.length && !lesson.doubled?.length && (lesson.taught || action !== "teach");
  return { text: `${well ? "✓" : "✕"} ${lesson.summary}`, tone: well ? "good" : "poor", taught: lesson.taught };
}
