// A playing card, written as "Ks" or "Td". One that could not be read is "??".
import { classes, html } from "./ui.js";

// The suits are drawn, because fonts make the spade and the club too alike, and tablets turn them into emoji.
const SUITS = {
  s: { name: "spades", sign: "♠", path: "M10 0C8 5 1 8 1 12.5C1 16.5 6.5 17.5 9 14L7 20H13L11 14C13.5 17.5 19 16.5 19 12.5C19 8 12 5 10 0Z" },
  h: { name: "hearts", sign: "♥", path: "M10 19.5C7 14 0 11 0 5.5C0 0 8 -1 10 6C12 -1 20 0 20 5.5C20 11 13 14 10 19.5Z" },
  d: { name: "diamonds", sign: "♦", path: "M10 0Q13.5 5.5 18 10Q13.5 14.5 10 20Q6.5 14.5 2 10Q6.5 5.5 10 0Z" },
  c: { name: "clubs", sign: "♣", path: "M10 0a4.2 4.2 0 0 1 1 8.3V11h.8a4.2 4.2 0 1 1 0 2.5H11L13 20H7L9 13.5H8.2a4.2 4.2 0 1 1 0-2.5H9V8.3A4.2 4.2 0 0 1 10 0Z" },
};

export const UNREAD = "??";
export const DECK = Object.keys(SUITS).flatMap((suit) => [..."AKQJT98765432"].map((rank) => rank + suit));

const rankOf = (card) => card[0].replace("T", "10");

export const cardLabel = (card) => (card === UNREAD ? card : rankOf(card) + SUITS[card[1]].sign);
export const cardName = (card) => (card === UNREAD ? "unclear card" : `${rankOf(card)} of ${SUITS[card[1]].name}`);

// Its size is the CSS variable --card-width. `look` is more classes, and `note` is more words for a screen reader.
export function Card({ card, look, note = "", ...more }) {
  const suit = SUITS[card[1]];
  const face = suit
    ? html`<b class=${card[0] === "T" ? "ten" : null}>${rankOf(card)}</b><svg viewBox="0 0 20 20"><path d=${suit.path} /></svg>`
    : html`<b>?</b>`;
  const colour = suit ? "hd".includes(card[1]) && "red" : "unclear";
  return html`<span class=${classes("card", colour, look)} role="img" aria-label=${cardName(card) + note} data-card=${card} ...${more}>${face}</span>`;
}

export const Cards = ({ cards }) => html`<span class="cards">${cards.map((card) => html`<${Card} card=${card} />`)}</span>`;
