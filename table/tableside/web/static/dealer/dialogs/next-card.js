// With no camera, the card grid follows the deal. This says where the next card will go.
import { BOARD } from "../table.js";

const FLOP = 3;
const STUD_UPCARDS = 4;

const isLive = ({ status }) => ["live", "all-in"].includes(status);
const upcards = ({ cards }) => cards.filter(({ hole }) => !hole).length;
const clockwiseAfter = (seats, number) => [...seats.slice(number), ...seats.slice(0, number)];

export function pileAt(state, { seat, row, run }) {
  if (seat === BOARD) return run === 2 ? state.second_board : state.board;
  const atSeat = state.seats[seat - 1];
  return row ? atSeat.rows.find((each) => each.row === row) : atSeat;
}

// The place for one more card at this seat, in this row if it has room; or null if there is none.
export function freePlace(state, { seat, row, run }) {
  const rows = seat === BOARD ? [] : state.seats[seat - 1].rows;
  const pile = rows.length ? [...rows.filter((each) => each.row === row), ...rows].find(({ room }) => room) : pileAt(state, { seat, run });
  return pile?.room ? { seat, row: pile.row, run, place: pile.next_place } : null;
}

// At a showdown, each hand is tapped in whole.
function nextShown(state, seat) {
  const short = clockwiseAfter(state.seats, Math.max(0, seat - 1)).find((each) => isLive(each) && each.room);
  return short && freePlace(state, short);
}

// 2 if the next community card is the second board's. Two boards get each street in turn, and two runs do not.
export function runOwed({ board, second_board: second }) {
  if (!second?.room) return undefined;
  const behind = second.noun === "board" && board.cards.length >= FLOP && second.cards.length < board.cards.length;
  return behind || !board.room ? 2 : undefined;
}

function nextOnBoard(state) {
  const [bettingOver, run] = [!!state.betting?.award, runOwed(state)];
  if (run) return freePlace(state, { seat: BOARD, run });
  if (!state.board.room) return bettingOver && nextShown(state, BOARD);
  return state.deal.board_cards > 0 && (state.board.cards.length < FLOP || bettingOver) && freePlace(state, { seat: BOARD });
}

// The grid closes when the street is out, so that the dealer sees who acts.
export function nextUpcard(before, after, seat, dealt) {
  if (after.street !== before.street) return null;
  // Until third street is out, a seat that has no card yet may or may not be in the hand.
  const due = after.street ? clockwiseAfter(after.seats, seat).filter(isLive) : after.seats.slice(seat).filter(({ expected }) => expected);
  const owed = due.find((each) => upcards(each) < dealt);
  return owed && freePlace(after, owed);
}

function nextInRows(before, after, { seat, row }) {
  const turnPassed = before.prompt?.seat === seat && after.prompt?.seat && after.prompt.seat !== seat;
  return freePlace(after, turnPassed ? { seat: after.prompt.seat, row: "back" } : { seat, row });
}

// `before` and `after` are the states on either side of a card added at `target`. A false answer closes the grid.
export function nextPlace(before, after, target) {
  const { seat } = target;
  if (after.result || after.prompt?.kind.startsWith("check")) return null;
  if (seat === BOARD) return nextOnBoard(after);
  if (after.deal.rows) return nextInRows(before, after, target);
  const atSeat = after.seats[seat - 1];
  const isUpcard = after.deal.upcards && atSeat.cards.length <= STUD_UPCARDS;
  return isUpcard ? nextUpcard(before, after, seat, upcards(atSeat)) : nextShown(after, seat);
}
