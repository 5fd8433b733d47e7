// Open-Face: each player's three rows, laid out in the middle on the side where the player sits.
import { html } from "../../shared/ui.js";
import { CardsKey, EmptyPlace, TableCard } from "./fan.js";

const ROW_SIZES = { front: 3, middle: 5, back: 5 };
const HAND = { width: 6.6, height: 5.5 }; // with its title and margins, in card widths
const WIDEST_CARD = 52;

const signed = (points) => `${points > 0 ? "+" : "−"}${Math.abs(points)}`;
const cardsOf = ({ rows }) => rows.flatMap(({ cards }) => cards);

const Row = ({ row, cards }) => html`
  <span class="row" data-row=${row}>
    <span class="row-name"><span>${row[0].toUpperCase()}</span><span>${row.slice(1)}</span></span>
    ${cards.map((card) => html`<${TableCard} card=${card} />`)}
    ${Array.from({ length: ROW_SIZES[row] - cards.length }, () => html`<${EmptyPlace} />`)}
  </span>`;

export function OpenFaceHands({ state, lead, room, centres }) {
  const players = state.seats.filter((seat) => seat.rows.length && (seat.status === "live" || cardsOf(seat).length));
  const widthIn = (columns) => Math.min(room.width / columns / HAND.width, room.height / Math.ceil(players.length / columns) / HAND.height);
  const columns = players.map((_, place) => place + 1).sort((one, other) => widthIn(other) - widthIn(one))[0];
  const cardWidth = Math.floor(Math.min(WIDEST_CARD, widthIn(columns)));
  const along = (axis) => (one, other) => centres[one.seat - 1][axis] - centres[other.seat - 1][axis];
  const farToNear = players.toSorted(along(1));
  const inLines = farToNear.flatMap((_, place) => (place % columns ? [] : farToNear.slice(place, place + columns).sort(along(0))));
  return columns && html`
    <div id="hands" class=${cardWidth < 30 ? "tight" : null} style=${{ "--card-width": `${cardWidth}px`, "--columns": columns }}>
      ${inLines.map((seat) => html`
        <${CardsKey} key=${seat.seat} class="hand" seat=${seat.seat} name=${`Cards at seat ${seat.seat}`} cards=${cardsOf(seat)}
          data-kind=${lead.seats.includes(seat.seat) ? lead.kind : null}>
          <b>Seat ${seat.seat}${Boolean(seat.score) && html` <span class="score">${signed(seat.score)}<span class="unseen"> points</span></span>`}</b>
          ${seat.rows.map((row) => html`<${Row} ...${row} />`)}
        <//>`)}
    </div>`;
}
