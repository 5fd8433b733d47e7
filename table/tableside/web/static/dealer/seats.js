// The seats and the board on the dealer's page.
import { cardKey, openPicker } from "./cards.js";
import { send, table } from "../shared/commands.js";
import { SIGNS } from "../shared/lead.js";
import { askAllIn, openSeatMenu } from "./menus.js";
import { byId, element, rebuild, write } from "../shared/page.js";

const BOARD = 0;
const MOST_LIKELY = 4;
const isStud = () => ["stud", "stud8", "razz"].includes(table.state.game);

function pickCard(target, where, current) {
  openPicker({
    title: `${where}: ${current ? "which card is it?" : "which card was dealt?"}`,
    current,
    choose: (card) => send("set-card", { ...target, card }),
    toggleHole: target.seat !== BOARD && isStud() && (() => send("hole-card", { ...target, on: !current.hole })),
  });
}

function cardKeys(seat, { cards, next_place: next, room, row }) {
  const where = seat === BOARD ? "the board" : `seat ${seat}${row ? `, ${row} row` : ""}`;
  const title = where[0].toUpperCase() + where.slice(1);
  const keys = cards.map((card) => {
    const key = cardKey(card.card, () => pickCard({ seat, row, place: card.place }, title, card));
    key.classList.toggle("hole", card.hole && isStud());
    key.classList.toggle("corrected", card.corrected);
    key.ariaLabel += `${card.hole && isStud() ? ", hole card" : ""}${card.corrected ? ", by hand" : ""}`;
    return key;
  });
  const onclick = () => pickCard({ seat, row, place: next }, title);
  const add = element("button", { className: "card add", ariaLabel: `Add a card at ${where}`, onclick }, "+");
  return room ? [...keys, add] : keys;
}

function seatNotes({ seat, status, view, cards, face_down: faceDown, stack, badges }) {
  const bet = table.state.betting?.bets[seat];
  const notes = [
    ["folded", "all-in"].includes(status) && status,
    status === "live" && (view === "covered" ? "covered" : faceDown && !cards.length && "face down"),
    stack,
    bet && `bet ${bet}`,
    ...badges.filter((badge) => badge !== "button"),
  ];
  return [badges.includes("button"), notes.filter(Boolean).join(" · ")];
}

export function showSeat(seat, lead) {
  const node = byId(`seat-${seat.seat}`);
  node.dataset.status = seat.status;
  const sign = lead.seats.includes(seat.seat) && SIGNS[lead.kind];
  if (sign) node.dataset.kind = lead.kind;
  else delete node.dataset.kind;
  node.querySelector(".name").onclick = () => openSeatMenu(seat);
  const [button, notes] = seatNotes(seat);
  rebuild(node.querySelector("small"), [sign, button, notes], () => [
    sign ? element("span", { className: "sign", ariaHidden: true }, `${sign} `) : "",
    button ? element("span", { className: "badge" }, "button") : "",
    ` ${notes}`,
  ]);
  rebuild(node.querySelector(".cards"), [seat.cards, seat.next_place, seat.room, seat.rows], () => [
    ...cardKeys(seat.seat, seat),
    ...seat.rows.map((row) => element("div", { className: "row" }, ...cardKeys(seat.seat, row))),
  ]);
  node.querySelector(".marks").hidden = ["ofc", "pineapple"].includes(table.state.game);
  write(node.querySelector(".fold"), seat.status === "folded" ? "Unfold" : "Fold");
  const absent = seat.status === "empty" && seat.view !== "covered";
  // With the betting followed and the stack unknown, an all-in needs its total.
  const needsTotal = table.state.betting?.tracked && !seat.stack;
  for (const [type, status] of [["fold", "folded"], ["all-in", "all-in"]]) {
    const key = node.querySelector(`.${type}`);
    const marked = seat.status === status;
    key.ariaPressed = marked;
    key.disabled = absent || (type === "all-in" && seat.status === "folded");
    key.onclick = () => (type === "all-in" && needsTotal && !marked ? askAllIn(seat.seat) : send(type, { seat: seat.seat, on: !marked }));
  }
}

// The cards that one in doubt may be, so that a single tap settles it.
export function showDoubt({ seats }, { kind, seats: [seat] }) {
  const unclear = kind === "check-seat" && seats[seat - 1]?.cards.find(({ card }) => card === "??");
  rebuild(byId("doubt"), unclear ? [seat, unclear] : null, () => {
    if (!unclear) return [];
    const target = { seat, place: unclear.place };
    const likely = unclear.maybe.length <= MOST_LIKELY ? unclear.maybe : [];
    const onclick = () => pickCard(target, `Seat ${seat}`, unclear);
    return [
      element("p", {}, `Which card is at seat ${seat}?`),
      ...likely.map((card) => cardKey(card, () => send("set-card", { ...target, card }))),
      element("button", { onclick }, likely.length ? "Another\u00a0…" : "Name it\u00a0…"),
    ];
  });
}

export function showBoard(board) {
  rebuild(byId("board"), board, () => {
    const keys = cardKeys(BOARD, board);
    return keys.length ? [isStud() ? "Common card" : "Board", ...keys] : [];
  });
}
