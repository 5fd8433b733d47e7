// The grid of 52 cards, with the rows of keys that say where the next one goes.
import { Card, DECK } from "../../shared/card.js";
import { classes, html, useLayoutEffect, useRef, useState } from "../../shared/ui.js";
import { BOARD } from "../table.js";

// On a keyboard, a rank dims the others, and a suit then picks among the four that are left.
function useTypedRank(onCard) {
  const [rank, setRank] = useState(null);
  useLayoutEffect(() => {
    function onKey(event) {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      event.stopPropagation(); // C for clubs may close the grid, and must not go on to call a bet
      const asRank = { 1: "T", 0: "T" }[event.key] ?? event.key.toUpperCase();
      const card = rank + event.key.toLowerCase();
      if (DECK.includes(`${asRank}s`)) setRank(asRank);
      else if (DECK.includes(card)) {
        setRank(null);
        onCard(card);
      }
    }
    document.addEventListener("keydown", onKey, { capture: true });
    return () => document.removeEventListener("keydown", onKey, { capture: true });
  });
  return rank;
}

// Cards that are `used` lie elsewhere on the table. They are dimmed, and can still be chosen.
export function CardGrid({ used, likely = [], onCard }) {
  const rank = useTypedRank(onCard);
  const look = (card) => classes(likely.includes(card) && "likely", (rank ? card[0] !== rank : used.includes(card)) && "idle");
  return html`
    <div id="deck" role="group" aria-label="The deck">
      ${DECK.map((card) => html`<button class="card-key" onClick=${() => onCard(card)}><${Card} card=${card} look=${look(card)} /></button>`)}
    </div>`;
}

// `places` are seats' numbers, or BOARD. `markOf` gives what is written under one.
export function Places({ places, current, markOf, onPlace }) {
  const row = useRef();
  useLayoutEffect(() => {
    row.current.querySelector("[aria-pressed=true]")?.scrollIntoView({ inline: "center", block: "nearest" });
  }, [current]);
  return html`
    <div class="places" ref=${row} role="group" aria-label="Where the card goes">
      ${places.map((place) => html`
        <button aria-label=${place === BOARD ? "The board" : `Seat ${place}`} aria-pressed=${place === current} onClick=${() => onPlace(place)}>
          ${place === BOARD ? "Board" : place}<small>${markOf(place)}</small>
        </button>`)}
    </div>`;
}
