// The menu behind a seat: what it does in this hand, then its player and its chips.
import { sendForThisTurn, table } from "../table.js";
import { askAmount, pressKey } from "./amount.js";
import { hundredths } from "./amounts.js";
import { openTip } from "./cash-game.js";
import { openGroupedMenu, openMenu } from "./menu.js";
import { openPicker } from "./picker.js";

function inThisHand({ seat, status, stack, cards, room, rows }, send) {
  const { betting, deal, to_act: toAct, seat_keys: seatKeys } = table.state;
  const [folded, allIn, bets] = [status === "folded", status === "all-in", seatKeys[seat] ?? []];
  const playing = status !== "empty" && !deal.rows;
  const allInFor = () => askAmount(`Seat ${seat}: all-in for a total of`, (amount) => send("act", { seat, says: "all-in", amount }));
  // With the betting followed and the stack unknown, an all-in needs its total.
  const needsTotal = betting?.tracked && !stack && !allIn;
  const offered = (start) => bets.some(({ label }) => label.startsWith(start));
  return [
    ...bets.map((key) => [key.label, () => pressKey(seat, key, bets, send)]),
    playing && [folded ? "Unfold" : "Fold", () => send("fold", { seat, on: !folded })],
    playing && !folded && !needsTotal && !offered("All-in") && [allIn ? "Not all-in" : "All-in", () => send("all-in", { seat, on: !allIn })],
    playing && !folded && (needsTotal || seat === toAct || bets.length > 0) && !offered("All-in for") && ["All-in for …", allInFor],
    (cards.length > 0 || room || rows.length > 0) && ["Cards …", () => openPicker({ seat })],
  ];
}

function forPlayer({ seat, out, may_post: mayPost, stack, status, badges }, order) {
  const { seats, stakes, begun, betting, offers, may_kill: mayKill } = table.state;
  const kills = badges.includes("kill");
  const moves = seats.filter((other) => !other.seated).map((other) => [`Seat ${other.seat}`, () => order("move", { other: other.seat })]);
  const cost = `${stack ? `The stack of ${stack} goes too.` : "The seat is emptied."}${kills ? " This player owes the kill (D10)." : ""}`;
  const betOut = begun && status !== "empty" && betting?.bets[seat];
  const counting = betOut ? `Chips behind, without the ${betOut} bet` : "Chips in the stack";
  return [
    [out ? "Sit in" : "Sit out", () => order(out ? "sit-in" : "sit-out")],
    stakes.buy_in && [`Rebuy ${stakes.buy_in}`, () => order("rebuy", { amount: hundredths(stakes.buy_in) })],
    ["Rebuy …", () => askAmount("Chips added", (amount) => order("rebuy", { amount }))],
    ["Count the stack", () => askAmount(counting, (amount) => order("stack", { amount }))],
    offers.tips && ["Tip …", () => openTip(seat)],
    mayKill && [kills ? "No kill" : "Kills the pot", () => order("kill")],
    mayPost && ["Posts to play now", () => order("post")],
    moves.length > 0 && ["Change seat", () => openMenu(`Seat ${seat} moves to`, moves)],
    ["Leaves", () => openMenu(`Does seat ${seat} leave?`, [["Yes, leaves", () => order("leave")]], cost)],
  ];
}

function forEmptySeat(order) {
  const { stakes, leavers } = table.state;
  return [
    ["Sit in", () => order("sit-in")],
    stakes.buy_in && [`Sit in with ${stakes.buy_in}`, () => order("sit-in", { amount: hundredths(stakes.buy_in) })],
    ["Sit in with …", () => askAmount("Chips brought", (amount) => order("sit-in", { amount }))],
    ...Object.entries(leavers).map(([left, chips]) => [`Back from seat ${left}, with ${chips}`, () => order("sit-in", { other: Number(left) })]),
  ];
}

export function openSeatMenu(number) {
  const seat = table.state.seats[number - 1];
  const send = sendForThisTurn();
  const order = (what, fields) => send("seat", { seat: number, do: what, ...fields });
  const player = [["Button here", () => order("button")], ...(seat.seated ? forPlayer(seat, order) : forEmptySeat(order))];
  openGroupedMenu(`Seat ${number}`, [inThisHand(seat, send), player]);
}
