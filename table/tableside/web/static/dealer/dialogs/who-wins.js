// Ask's second question. It starts from the cards that are face up, and the dealer taps in the rest.
import { Card, UNREAD } from "../../shared/card.js";
import { capital, html, useState } from "../../shared/ui.js";
import { BOARD, seatsInWords } from "../table.js";
import { useAnswer } from "./answers.js";
import { CardGrid, Places } from "./card-grid.js";

const known = ({ cards }) => cards.map(({ card }) => card).filter((card) => card !== UNREAD);

function Verdict({ answer, among }) {
  if (!answer?.headline) return html`<span class="quiet">${answer?.needs ?? answer?.error}</span>`;
  return html`<span class="winner">★ ${answer.headline}${among && `, of ${seatsInWords(among)}`}</span> <small>${capital(answer.why)} <span class="rule">${answer.rule}</span></small>`;
}

export function WhoWins({ state }) {
  const [{ seats, board, deal }] = useState(state);
  const [laid, setLaid] = useState(() => Object.fromEntries([[BOARD, known(board)], ...seats.map((seat) => [seat.seat, known(seat)])]));
  const live = seats.filter(({ status }) => ["live", "all-in"].includes(status));
  const boardSize = deal.board_cards || known(board).length;
  const places = [...(boardSize ? [BOARD] : []), ...(live.length > 1 ? live : seats).map(({ seat }) => seat)];
  // In stud, the common card is one of each hand's seven.
  const sizeOf = (place) => (place === BOARD ? boardSize : deal.hand_cards - (deal.board_cards ? 0 : boardSize));
  const firstShort = (cards, from) => [...places.slice(from), ...places].find((place) => cards[place].length < sizeOf(place));
  const [current, setCurrent] = useState(() => firstShort(laid, 0) ?? places[0]);

  const without = (card) => Object.fromEntries(Object.entries(laid).map(([place, cards]) => [place, cards.filter((other) => other !== card)]));
  function add(card) {
    const cards = without(card);
    cards[current] = [...cards[current].slice(0, sizeOf(current) - 1), card];
    setLaid(cards);
    setCurrent(firstShort(cards, places.indexOf(current)) ?? current);
  }

  const { [BOARD]: common, ...hands } = laid;
  const answer = useAnswer("/api/who-wins", { hands, board: common });
  const shown = places.filter((place) => place !== BOARD && laid[place].length);
  const markOf = (place) => (answer?.winners?.includes(place) ? "★" : `${laid[place].length}/${sizeOf(place)}`);
  return html`
    <div class="answer"><output id="answer"><${Verdict} answer=${answer} among=${shown.length < live.length && shown} /></output></div>
    <div class="where">
      <${Places} places=${places} current=${current} markOf=${markOf} onPlace=${setCurrent} />
      <div class="laid" role="group" aria-label="The cards there. Tap one to take it away">
        ${laid[current].map((card) => html`
          <button class="card-key" onClick=${() => setLaid(without(card))}>
            <${Card} card=${card} look=${answer?.plays && (answer.plays.includes(card) ? "plays" : "idle")} />
          </button>`)}
      </div>
    </div>
    <${CardGrid} used=${Object.values(laid).flat()} onCard=${add} />`;
}
