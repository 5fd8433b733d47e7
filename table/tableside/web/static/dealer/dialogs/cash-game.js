// What a cash game adds: straddles, bomb pots, running it twice and tips. The state says which are on offer.
import { sendForThisTurn, table } from "../table.js";
import { askAmount } from "./amount.js";
import { hundredths, plain } from "./amounts.js";
import { openMenu } from "./menu.js";

const USUAL_TIPS = [1, 2, 5]; // in smallest chips
const USUAL_BOMB_POTS = [2, 5, 10]; // in big blinds

// Keys for the amount pad, of so many times one amount.
const multiples = (unit, times, verb, use) => (unit ? times.map((each) => each * hundredths(unit)).map((amount) => [`${verb} ${plain(amount)}`, () => use(amount)]) : []);

export function openTip(seat, send = sendForThisTurn()) {
  const tip = (amount) => send("tip", { seat, amount });
  askAmount(`Seat ${seat} tips`, tip, multiples(table.state.chips[0], USUAL_TIPS, "Tip", tip));
}

export function openWinnersTip(winners) {
  const send = sendForThisTurn();
  if (winners.length === 1) return openTip(winners[0], send);
  return openMenu("Who tips?", winners.map((seat) => [`Seat ${seat}`, () => openTip(seat, send)]));
}

// If cards have been dealt since the betting ended, the dealer says from which of them it is run twice.
export function runTwice(send = sendForThisTurn()) {
  const choices = table.state.offers.run_twice.map(({ label, cards }) => [label, () => send("run-twice", { cards })]);
  return choices.length === 1 ? choices[0][1]() : openMenu("Which cards are dealt twice?", choices);
}

function openStraddles(send) {
  const { offers, straddles } = table.state;
  const choices = offers.straddles.flatMap(({ seat, amount: usual }) => [
    [`Seat ${seat} straddles ${usual}`, () => send("straddle", { seat })],
    [`Seat ${seat}, another amount …`, () => askAmount(`Seat ${seat} straddles`, (amount) => send("straddle", { seat, amount }))],
  ]);
  openMenu(straddles.length ? "Who straddles again?" : "Who straddles?", choices);
}

function openBombPot(send) {
  const withBoards = (boards) => () => {
    const start = (amount) => send("bomb-pot", { amount, boards });
    askAmount("Each player puts in", start, multiples(table.state.stakes.big_blind, USUAL_BOMB_POTS, "Each", start));
  };
  openMenu("Bomb pot", [["One board", withBoards(1)], ["Two boards", withBoards(2)]]);
}

// The choices under More.
export function cashGameChoices(send) {
  const { offers, straddle, bomb_pot: bombPot } = table.state;
  const chooses = offers.straddles.length > 0;
  return [
    chooses && [straddle ? "Re-straddle …" : "Straddle …", () => openStraddles(send)],
    (straddle || (straddle === false && !chooses)) && [straddle ? "No straddle" : "Straddle", () => send("straddle", { on: !straddle })],
    offers.bomb_pot && (bombPot ? ["No bomb pot", () => send("bomb-pot", { on: false })] : ["Bomb pot …", () => openBombPot(send)]),
    offers.run_twice.length > 0 && ["Run it twice", () => runTwice(send)],
  ];
}
