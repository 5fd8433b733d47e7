// The middle of the table: the board, and each pot with the seats that can win it.
import { capital, html } from "../../shared/ui.js";
import { Pots, potsOf } from "../dialogs/pots.js";
import { BOARD, openDialog, table } from "../table.js";
import { CardsKey, EmptyPlace, TableCard } from "./fan.js";

// In pixels at a scale of 1: a board card's greatest width, and a pot's room with the gap after it.
const SIZES = { full: { card: 62, pot: [164, 58] }, small: { card: 36, pot: [160, 36] } };
const CARD_SHAPE = 1.4;

function Board({ board: { cards, room }, places, plays, cardWidth }) {
  const empty = Math.max(places - cards.length, Number(room));
  return html`
    <${CardsKey} id="board" seat=${BOARD} name=${places ? "The board" : "The common card"} cards=${cards} style=${{ "--card-width": `${cardWidth}px` }}>
      ${cards.map((card) => html`<${TableCard} card=${card} plays=${plays} />`)}
      ${Array.from({ length: empty }, (_, place) => html`<${EmptyPlace} next=${place === 0 && table.mayDeal && table.state.camera !== "on"} />`)}
    <//>`;
}

const Pot = ({ name, amount, seats, paid }) => html`
  <span class=${paid ? "pot paid" : "pot"}>
    <span class="pot-name">${capital(name)}</span> <b>${amount}</b>
    <span class="pot-seats"><span class="unseen">${paid ? ", won by seats" : ", for seats"}</span>${seats.map((seat) => html` <i>${seat}</i>`)}</span>
  </span>`;

export function Middle({ state, room, size, scale }) {
  const { board, deal, result } = state;
  const pots = potsOf(state);
  const hasBoard = deal.board_cards > 0 || board.cards.length > 0 || board.room;
  const [potWidth, potHeight] = SIZES[size].pot.map((pixels) => pixels * scale);
  const tallest = room.height - Math.max(44, potHeight) - 6;
  const cardWidth = Math.floor(Math.min(SIZES[size].card * scale, room.width / 5 - 4, tallest / CARD_SHAPE));
  const potsRoom = room.height - (hasBoard ? Math.max(44, cardWidth * CARD_SHAPE) + 4 : 0);
  const fit = Math.max(1, Math.floor(room.width / potWidth)) * Math.max(1, Math.floor(potsRoom / potHeight));
  const shown = pots.length > fit ? pots.slice(0, fit - 1) : pots;
  return html`
    ${hasBoard && html`<${Board} board=${board} places=${deal.board_cards} cardWidth=${cardWidth} plays=${result?.standings.length ? result.board_plays : null} />`}
    ${pots.length > 0 && html`
      <button id="pots" onClick=${() => openDialog(Pots)}>
        ${shown.map((pot) => html`<${Pot} ...${pot} />`)}
        ${shown.length < pots.length && html`<span class="pot more">${pots.length - shown.length}${shown.length ? " more" : ""} pots\u00a0…</span>`}
      </button>`}`;
}
