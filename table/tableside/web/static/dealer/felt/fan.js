// Cards as they lie on the felt. Fanned cards are too narrow to be keys, so the whole fan is one key,
// which opens the card grid at the card that was under the finger.
import { Card, cardName } from "../../shared/card.js";
import { classes, html } from "../../shared/ui.js";
import { openPicker } from "../dialogs/picker.js";
import { table } from "../table.js";

// `plays` are the winning cards at a showdown, or null before it.
export function TableCard({ card: { card, hole, corrected, place }, plays }) {
  const holeCard = hole && table.state.deal.upcards;
  const look = classes(holeCard && "hole", corrected && "corrected", plays && (plays.includes(card) ? "plays" : "idle"));
  return html`<${Card} card=${card} look=${look} note=${(holeCard ? ", hole card" : "") + (corrected ? ", by hand" : "")} data-place=${place} />`;
}

export const EmptyPlace = ({ next }) => html`<span class=${classes("card empty", next && "add")}>${next ? "+" : ""}</span>`;

export function CardsKey({ seat, name, cards, children, ...more }) {
  const onClick = ({ target }) => {
    const place = target.closest("[data-place]")?.dataset.place;
    const run = target.closest("[data-second-board]") ? 2 : undefined;
    openPicker({ seat, row: target.closest("[data-row]")?.dataset.row, run, place: place && Number(place) });
  };
  const label = `${name}: ${cards.map(({ card }) => cardName(card)).join(", ") || "add a card"}`;
  return html`<button aria-label=${label} disabled=${!table.mayDeal} onClick=${onClick} ...${more}>${children}</button>`;
}

export function Fan({ seat, cards, backs, open, plays }) {
  const laid = [
    ...Array.from({ length: backs }, () => ["down", html`<span class="card back"></span>`]),
    ...cards.map((card) => ["up", html`<${TableCard} card=${card} plays=${plays} />`]),
    ...(open ? [["up", html`<${EmptyPlace} next />`]] : []),
  ];
  return html`
    <${CardsKey} class=${classes("fan", cards.length > 4 && "many")} seat=${seat} name=${`Cards at seat ${seat}`} cards=${cards}>
      ${laid.map(([face, card], place) => html`<span class=${face} style=${{ "--from-middle": place - (laid.length - 1) / 2 }}>${card}</span>`)}
    <//>`;
}
