// The row under the table. It holds only the keys that are possible at this moment.
import { Card, UNREAD } from "../../shared/card.js";
import { dropInWords } from "../../shared/table.js";
import { html } from "../../shared/ui.js";
import { Actions } from "../dialogs/actions.js";
import { awardLabel, openAward } from "../dialogs/award.js";
import { openWinnersTip, runTwice } from "../dialogs/cash-game.js";
import { openMenu } from "../dialogs/menu.js";
import { openPicker } from "../dialogs/picker.js";
import { partsOfName, Pots } from "../dialogs/pots.js";
import { commandOf, openDialog, send, sendForThisTurn, table } from "../table.js";
import { AnswerKeys, OtherKey, TurnKeys } from "./betting-keys.js";

const MOST_LIKELY = 4;

// The cards that one in doubt may be, so that a single tap settles it.
function Doubt({ seat, unclear: { place, maybe } }) {
  const likely = maybe.length <= MOST_LIKELY ? maybe : [];
  return html`
    <div id="doubt">
      <p>Which card is at seat ${seat}?</p>
      ${likely.map((card) => html`<button class="card-key" onClick=${() => send("set-card", { seat, place, card })}><${Card} card=${card} /></button>`)}
      <button onClick=${() => openPicker({ seat, place })}>${likely.length ? "Another\u00a0…" : "Name it\u00a0…"}</button>
    </div>`;
}

// What to take for the house, and what to push to whom. With no money followed, it names the winning hands.
function Settlement({ result: { won, lines, standings, drop } }) {
  const paid = Object.entries(won).map(([seat, amount]) => html`<span>Pay seat ${seat}: <b>${amount}</b></span> `);
  if (drop) paid.unshift(html`<span class="drop">Take ${dropInWords(drop)}</span> `);
  const hands = standings.flatMap((standing) => standing.hands.filter(({ seat }) => standing.winners.includes(seat))
    .map(({ seat, name }) => `${[`Seat ${seat}`, ...partsOfName(standing, standings)].join(", ")}: ${name}`));
  if (!paid.length && !lines.length && !hands.length) return null;
  return html`
    <p id="standings" class=${paid.length ? null : "sentences"}>${paid.length ? paid : [...lines, ...hands].map((line) => html`<span>${line}</span> `)}</p>
    <button class="minor" onClick=${() => openDialog(Pots)}>Details\u00a0…</button>`;
}

function openOpener({ street, seats }) {
  const sendLater = sendForThisTurn();
  openMenu(street === 3 ? "Who brings in?" : "Who acts first?", seats.map((seat) => [`Seat ${seat}`, () => sendLater("opener", { seat })]));
}

// Where the table cannot see something, the dealer can tell it.
function Offers({ state }) {
  const { name_opener: opener, betting, street_key: streetKey, offers, result, early_question: early } = state;
  const dealt = streetKey?.label ?? state.dealt_key;
  const tippers = offers.tips && result ? result.winners : [];
  return html`
    ${early?.keys.map((key) => html`<button class="offer brief answer-key" onClick=${() => send(...commandOf(key))}>${key.label}</button>`)}
    ${offers.chop && html`<button id="chop" class="offer brief" onClick=${() => send("chop")}>Chop</button>`}
    ${offers.run_twice.length > 0 && betting?.tracked && !result && html`<button id="run-twice" class="offer brief" onClick=${() => runTwice()}>Run it twice</button>`}
    ${tippers.length > 0 && html`<button id="tip" class="minor" onClick=${() => openWinnersTip(tippers)}>Tip\u00a0…</button>`}
    ${dealt && html`<button id="all-dealt" class=${streetKey && !streetKey.needed ? "minor" : "offer"} aria-keyshortcuts="D" onClick=${() => send("all-dealt")}>${dealt}</button>`}
    ${opener && html`<button class="offer" aria-keyshortcuts="W" onClick=${() => openOpener(opener)}>Name who is first\u00a0…</button>`}
    ${betting?.award && html`<button class="offer" aria-keyshortcuts="W" onClick=${() => openAward(betting.award)}>${awardLabel(betting.award)}</button>`}`;
}

const KeyRow = ({ seat, note, children }) => html`
  <p id="turn"><span class="caption">Seat</span> <b>${seat}</b>${note && html`<small>${note}</small>`}</p>
  <div id="keys">${children}</div>`;

function BetsOnly({ state: { actions, seat_keys: seatKeys, one_tap: oneTap, to_act: toAct, result } }) {
  const [firstBettor] = Object.keys(seatKeys).map(Number);
  const inferred = actions.filter((action) => action.inferred).length;
  return html`
    ${firstBettor && !result && html`<p id="hint">Tap a seat when it bets or raises${oneTap ? "" : ", then key the total"}.</p>`}
    ${actions.length > 0 && html`<button class="minor" onClick=${() => openDialog(Actions)}>Actions\u00a0…${inferred > 0 && html` <small>${inferred} inferred</small>`}</button>`}
    ${!result && (toAct ?? firstBettor) && html`<${OtherKey} seat=${toAct ?? firstBettor} />`}`;
}

function Keys({ state, lead, vouch }) {
  const { betting, dealing, seats, keys_behind: behind } = state;
  if (lead.kind === "paused") return null;
  const settlement = lead.kind === "result" && !behind && html`<${Settlement} result=${state.result} />`;
  if (!table.mayDeal) return settlement;
  if (lead.kind === "no-picture") return html`<button id="by-taps" class="offer" aria-keyshortcuts="K" onClick=${vouch}>These cards are right: go on</button>`;
  const asked = betting?.dispute ?? state.question;
  if (asked) return html`<${KeyRow} seat=${asked.seat}><${AnswerKeys} seat=${asked.seat} keys=${asked.keys} /><//>`;
  const unclear = lead.kind === "check-seat" && seats[lead.seats[0] - 1]?.cards.find(({ card }) => card === UNREAD);
  const betsOnly = state.keying === "bets-only";
  const turn = (!dealing || behind) && betting?.turn;
  // Draws are keyed in turn however the bets are.
  const keyedInTurn = turn && (!betsOnly || turn.keys[0].type !== "act");
  return html`
    ${settlement}
    ${unclear && html`<${Doubt} seat=${lead.seats[0]} unclear=${unclear} />`}
    ${keyedInTurn && html`<${KeyRow} seat=${turn.seat} note=${!betting.tracked && "optional"}><${TurnKeys} seat=${turn.seat} keys=${turn.keys} /><//>`}
    ${betsOnly && !keyedInTurn && !unclear && html`<${BetsOnly} state=${state} />`}
    <${Offers} state=${state} />`;
}

export const ActionBar = ({ state, lead, vouch }) =>
  html`<section id="actions" aria-label="What can be keyed now">${state && html`<${Keys} state=${state} lead=${lead} vouch=${vouch} />`}</section>`;
