// The page for finding a past hand.
import { html, useRef, useState } from "/static/shared/ui.js";
import { get, Listing, showPage, WatchAlerts } from "../shared/frame.js";
import { counted, handLink, timeOf } from "../shared/words.js";
import { Exports, SearchForm } from "./search.js";

const NOTES = { alerts: "alert", rulings: "ruling", corrections: "correction", checks: "seat check" };
const HEADS = ["Hand", "Table", "Ended", "Game", "Result", "Notes"];
const EXPORTS = { "hands.csv": "These hands as CSV", "hands.phhs": "The tracked ones as PHH" };

function cells(hand) {
  const notes = Object.entries(NOTES).filter(([key]) => hand[key]).map(([key, noun]) => counted(hand[key], noun));
  return [handLink(hand.journal, hand.hand), hand.name, timeOf(hand.ended), `${hand.game} ${hand.stakes}`, hand.result, notes.join(", ")];
}

function PastHands({ tables }) {
  const [{ query, hands, more }, setFound] = useState({});
  const latest = useRef();

  async function find(query, earlier = []) {
    const page = (latest.current = new URLSearchParams(query));
    if (earlier.length) page.set("until", earlier.at(-1).ended);
    const found = await get(`/api/floor/hands?${page}`);
    if (found && page === latest.current) setFound({ query, hands: [...earlier, ...found.hands], more: found.more });
  }

  return html`
    <h1>Past hands</h1>
    <${SearchForm} tables=${tables} label="Find" onSearch=${find}>
      <label>Hand <input name="hand" type="number" min="1" class="short" /></label>
      <label class="tick"><input name="disputed" type="checkbox" value="true" /> With an alert or ruling</label>
    <//>
    <${Listing} id="hands" label="Hands found" heads=${HEADS} rows=${hands?.map(cells) ?? []} />
    ${hands?.length === 0 && html`<p id="nothing" class="quiet">No finished hand matches. A hand comes here when it ends.</p>`}
    ${more && html`<p><button id="older" onClick=${() => find(query, hands)}>Older hands</button></p>`}
    <${Exports} files=${EXPORTS} query=${query} />`;
}

showPage((values) => html`<${WatchAlerts} /><${PastHands} ...${values} />`);
