// Teaching the table its deck, and checking that a deck is whole.
import { lookAtDeck } from "../shared/deck.js";
import { newId, post } from "../shared/page.js";
import { html, useState } from "../shared/ui.js";
import { Step } from "./parts.js";

const LOOKING = { text: "Looking at the deck. This can take a minute …" };

export function TeachingSection({ saved, state, reload }) {
  const [lesson, setLesson] = useState(null);
  const key = (action, label) => {
    const look = async () => {
      setLesson(LOOKING);
      const verdict = await lookAtDeck(action);
      await reload();
      setLesson(verdict);
    };
    return html`<button disabled=${lesson === LOOKING} onClick=${look}>${label}</button>`;
  };
  const pause = () => post("/api/command", { type: "pause", id: newId(), on: !state.paused });
  return html`
    <${Step} id="teaching" title="Teach it your deck">
      <p class="hint">
        Do this if cards are often in doubt. Pause the table, so that the spread is not taken for a hand. Spread the
        whole deck face up, in order as a new deck comes, in a row for each suit, so that a corner of every card shows.
      </p>
      <div class="marks">
        <button id="break" class=${state?.paused ? "primary" : null} disabled=${!state} onClick=${pause}>${state?.paused ? "Resume the table" : "Pause table"}</button>
        ${key("teach", "Teach this deck")}${key("check", "Check a fresh deck")}${saved.taught && key("forget", "Forget the taught deck")}
      </div>
      <p id="lesson" class=${lesson?.tone} role="status">${lesson?.text}</p>
    <//>`;
}
