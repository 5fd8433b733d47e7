// What a single table adds to its own floor page: its live prompt, and the rulings of earlier hands.
import { byId } from "/static/shared/page.js";
import { Prompt } from "/static/shared/prompt.js";
import { gameAndStakes, handSummary, useTable } from "/static/shared/table.js";
import { html, useEffect, useRef, useState } from "/static/shared/ui.js";
import { get, Listing } from "../shared/frame.js";
import { timeOf } from "../shared/words.js";

const PAUSE_MS = 500; // a table with a camera has news several times a second

export function LivePrompt() {
  const { state, lead } = useTable();
  useEffect(() => {
    byId("game").textContent = state ? gameAndStakes(state) : "";
    byId("summary").textContent = state ? handSummary(state) : "";
  }, [state]);
  return html`<${Prompt} state=${state} lead=${lead} />`;
}

function cells({ at, hand, street, type, name, reason, headline, why, rule }) {
  const text = type === "floor-ruling" ? `${name}, for the floor: ${reason}` : (reason ?? `${headline}: ${why}`);
  return [timeOf(at), hand, street ?? "", text, rule ?? ""];
}

// The list is fetched again soon after `tables` changes.
export function PastRulings({ tables }) {
  const [rulings, setRulings] = useState([]);
  const timer = useRef();
  useEffect(() => {
    timer.current ??= setTimeout(async () => {
      timer.current = null;
      const found = await get("/api/history");
      if (found) setRulings(found);
    }, PAUSE_MS);
  }, [tables]);
  return html`
    <h2>Rulings, and the prompts of finished hands</h2>
    <${Listing} id="history" label="Rulings" heads=${["Time", "Hand", "Street", "Ruling", "Rule"]} rows=${rulings.map(cells)} />`;
}
