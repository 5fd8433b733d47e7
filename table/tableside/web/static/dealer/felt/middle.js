// The middle of the table: the board, and each pot with the seats that can win it.
import { Card } from "../../shared/card.js";
import { capital, html } from "../../shared/ui.js";
import { Pots, potsOf } from "../dialogs/pots.js";
import { BOARD, openDialog, table } from "../table.js";
import { CardsKey, EmptyPlace, TableCard } from "./fan.js";

// In pixels at a scale of 1: a board card's greatest width, and a pot's room with the gap after it.
const SIZES = { full: { card: 62, pot: [164, 58] }, small: { card: 36, pot: [160, 36] } };
const CARD_SHAPE = 1.4;
const POT_SCALES = [1, 0.9, 0.8];
const LEAST_KEY = 44;
const GAP = 4;

function BoardRow({ board: { cards, room }, places, plays, ...more }) {
  const empty = Math.max(places - cards.length, Number(room));
  return html`
    <span class="board-row" ...${more}>
      ${cards.map((card) => html`<${TableCard} card=${card} plays=${plays} />`)}
      ${Array.from({ length: empty }, (_, place) => html`<${EmptyPlace} next=${place === 0 && table.mayDeal && table.state.camera !== "on"} />`)}
    </span>`;
}

// A second run has only its own cards, which lie under those that they stand in for.
const Board = ({ board, second, places, plays, cardWidth }) => html`
  <${CardsKey} id="board" class=${second ? "two" : null} seat=${BOARD} name=${second ? `The two ${second.noun}s` : places ? "The board" : "The common card"}
    cards=${[...board.cards, ...(second?.cards ?? [])]} style=${{ "--card-width": `${cardWidth}px` }}>
    <${BoardRow} board=${board} places=${places} plays=${plays} />
    ${second && html`<${BoardRow} board=${second} places=${places - second.shared} plays=${plays} data-second-board />`}
  <//>`;

const Pot = ({ name, amount, seats, paid }) => html`
  <span class=${paid ? "pot paid" : "pot"}>
    <span class="pot-name">${capital(name)}</span> <b style=${{ "--letters": amount.length }}>${amount}</b>
    <span class="pot-seats"><span class="unseen">${paid ? ", won by seats" : ", for seats"}</span>${seats.map((seat) => html` <i>${seat}</i>`)}</span>
  </span>`;

// Many pots are drawn smaller. Those that still do not fit are one tap away.
function PotsOnFelt({ pots, room, potSize: [width, height] }) {
  const fitAt = (shrink) => Math.max(1, Math.floor(room.width / (width * shrink))) * Math.max(1, Math.floor(room.height / (height * shrink)));
  const shrink = POT_SCALES.find((each) => fitAt(each) >= pots.length) ?? POT_SCALES.at(-1);
  const shown = pots.length > fitAt(shrink) ? pots.slice(0, fitAt(shrink) - 1) : pots;
  return html`
    <button id="pots" style=${{ fontSize: `${shrink}em` }} onClick=${() => openDialog(Pots)}>
      ${shown.map((pot) => html`<${Pot} ...${pot} />`)}
      ${shown.length < pots.length && html`<span class="pot more">${pots.length - shown.length}${shown.length ? " more" : ""} pots\u00a0…</span>`}
    </button>`;
}

export function Middle({ state, room, size, scale }) {
  const { board, second_board: second, deal, result } = state;
  const rows = second ? 2 : 1;
  const pots = potsOf(state);
  const hasBoard = deal.board_cards > 0 || board.cards.length > 0 || (board.room && !result);
  // In a game with no board, its place is free to show the best hand large.
  const best = !hasBoard && result?.standings[0]?.hands[0];
  const potSize = SIZES[size].pot.map((pixels) => pixels * scale);
  const tallest = (room.height - Math.max(LEAST_KEY, potSize[1])) / rows - GAP;
  const cardWidth = Math.floor(Math.min(SIZES[size].card * scale, room.width / 5 - GAP, tallest / CARD_SHAPE));
  const potsRoom = { width: room.width, height: room.height - (hasBoard || best ? Math.max(LEAST_KEY + GAP, rows * (cardWidth * CARD_SHAPE + GAP)) : 0) };
  return html`
    ${hasBoard && html`<${Board} board=${board} second=${second} places=${deal.board_cards} cardWidth=${cardWidth} plays=${result?.standings.length ? result.board_plays : null} />`}
    ${best && html`
      <div id="best-hand" role="group" aria-label=${`Seat ${best.seat}'s winning cards`} style=${{ "--card-width": `${cardWidth}px` }}>
        ${best.cards.map((card) => html`<${Card} card=${card} look="plays" />`)}
      </div>`}
    ${pots.length > 0 && html`<${PotsOnFelt} pots=${pots} room=${potsRoom} potSize=${potSize} />`}`;
}
