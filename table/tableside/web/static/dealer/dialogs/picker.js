// Naming a card: one that the camera read wrongly or missed, or every card where there is no camera.
import { cardLabel, UNREAD } from "../../shared/card.js";
import { Dialog } from "../../shared/dialog.js";
import { capital, html, useLayoutEffect, useRef, useState } from "../../shared/ui.js";
import { EmptyPlace, TableCard } from "../felt/fan.js";
import { BOARD, closeDialog, openDialog, send, table } from "../table.js";
import { CardGrid, Places } from "./card-grid.js";
import { freePlace, nextPlace, nextUpcard, pileAt, runOwed } from "./next-card.js";

// Where the grid opens when no card was tapped: at an unclear card, else at a free place, else at the last card.
function likeliestPlace(state, { seat, row, run = seat === BOARD ? runOwed(state) : undefined }) {
  const rows = seat === BOARD ? [] : state.seats[seat - 1].rows;
  const piles = rows.length ? rows.filter((each) => !row || each.row === row) : [pileAt(state, { seat, run })];
  const cards = piles.flatMap((pile) => pile.cards.map(({ card, place }) => ({ card, target: { seat, row: pile.row, run, place } })));
  const free = (!row || piles[0].room) && freePlace(state, { seat, row, run });
  return cards.find(({ card }) => card === UNREAD)?.target ?? (free || cards.at(-1)?.target);
}

const faceUp = ({ board, second_board: second, seats }) => [board, second ?? board, ...seats.flatMap((seat) => [seat, ...seat.rows])].flatMap(({ cards }) => cards.map(({ card }) => card));

// The grid is for one deal. If another begins, a card tapped in it would land in the wrong hand.
function useSameDeal({ hand, game, street }) {
  const last = useRef({ hand, game, street });
  useLayoutEffect(() => {
    if (hand !== last.current.hand || game !== last.current.game || street < last.current.street) closeDialog();
    last.current = { hand, game, street };
  });
}

// Cards can be tapped faster than the table answers, so each waits to learn where the one before it leaves off.
function useTarget(start) {
  const [target, show] = useState(start);
  const latest = useRef({ target: start, state: null, done: Promise.resolve() }).current;
  const moveTo = (next, state = null) => {
    Object.assign(latest, { target: next, state });
    return next ? show(next) : closeDialog();
  };
  const inTurn = (step) => (latest.done = latest.done.then(() => latest.target && table.state && step(latest.target, latest.state ?? table.state)));
  return [target, moveTo, inTurn];
}

function Picker({ state, start }) {
  useSameDeal(state);
  const [target, moveTo, inTurn] = useTarget(start);
  const { seat, row, run, place } = target;
  const pile = pileAt(state, target) ?? { cards: [] };
  const current = pile.cards.find((card) => card.place === place);

  const name = (card) => inTurn(async (at, before) => {
    const followsTheDeal = before.camera !== "on" && at.place === pileAt(before, at)?.next_place;
    if (!followsTheDeal) moveTo(null);
    const after = await send("set-card", { ...at, card });
    if (after && followsTheDeal) moveTo(nextPlace(before, after, at), after);
  });
  const sendAndClose = (type, fields) => async () => (await send(type, fields)) && closeDialog();
  const foldAndGoOn = () => inTurn(async (at, before) => {
    const after = await send("fold", { seat: at.seat });
    if (after) moveTo(!after.result && nextUpcard(before, after, at.seat, pileAt(before, at).cards.length + 1), after);
  });

  const places = [BOARD, ...state.seats.map((each) => each.seat)].filter((each) => likeliestPlace(state, { seat: each }));
  const lastCardAt = (each) => cardLabel(pileAt(state, { seat: each }).cards.at(-1)?.card ?? UNREAD).replace(UNREAD, "");
  const rows = seat === BOARD ? [] : state.seats[seat - 1].rows;
  const atStudSeat = state.deal.upcards && seat !== BOARD;
  const dealing = atStudSeat && !current && state.camera !== "on";
  const boards = seat === BOARD && state.second_board ? ["First", "Second"].map((which) => `${which} ${state.second_board.noun}`) : [];
  const where = seat === BOARD ? (boards[(run ?? 1) - 1] ?? "The board") : `Seat ${seat}${row ? `, ${row} row` : ""}`;
  return html`
    <${Dialog} id="picker" class="with-deck" title=${`${where}: ${current ? "which card is it?" : "which card was dealt?"}`} onClose=${closeDialog}>
      <div class="where">
        <${Places} places=${places} current=${seat} markOf=${lastCardAt} onPlace=${(each) => moveTo(likeliestPlace(state, { seat: each }))} />
        <div class="laid" role="group" aria-label="The cards there">
          ${pile.cards.map((card) => html`
            <button class="card-key" aria-pressed=${card === current} onClick=${() => moveTo({ ...target, place: card.place })}><${TableCard} card=${card} /></button>`)}
          ${pile.room && html`
            <button class="card-key" aria-label="Add a card" aria-pressed=${!current} onClick=${() => moveTo(freePlace(state, target))}><${EmptyPlace} next /></button>`}
        </div>
        <div class="card-tools">
          ${rows.map((each) => html`<button aria-pressed=${each.row === row} onClick=${() => moveTo(likeliestPlace(state, { seat, row: each.row }))}>${capital(each.row)}</button>`)}
          ${boards.map((name, at) => html`<button aria-pressed=${at + 1 === (run ?? 1)} onClick=${() => moveTo(likeliestPlace(state, { seat, run: at + 1 }))}>${name}</button>`)}
          ${current && html`<button onClick=${sendAndClose("set-card", { ...target, card: null })}>Not a card</button>`}
          ${current && atStudSeat && html`<button onClick=${sendAndClose("hole-card", { ...target, on: !current.hole })}>It is ${current.hole ? "an upcard" : "a hole card"}</button>`}
          ${dealing && state.street && html`<button onClick=${foldAndGoOn}>Seat ${seat} has folded</button>`}
          ${dealing && state.dealt_key && html`<button class="primary" onClick=${sendAndClose("all-dealt")}>${state.dealt_key}</button>`}
        </div>
      </div>
      <${CardGrid} used=${faceUp(state)} likely=${current?.maybe} onCard=${name} />
    <//>`;
}

// With no `place`, the grid opens at the likeliest one of that seat or row.
export function openPicker({ seat, row, run, place }) {
  const start = place === undefined ? likeliestPlace(table.state, { seat, row, run }) : { seat, row, run, place };
  if (start) openDialog(Picker, { start });
}
