// One seat: its plate on the rail, its cards, and what lies in front of it.
import { SIGNS } from "../../shared/lead.js";
import { classes, html } from "../../shared/ui.js";
import { betAtSeat, keyAtSeat } from "../dialogs/amount.js";
import { openSeatMenu } from "../dialogs/seat-menu.js";
import { send, table } from "../table.js";
import { Fan } from "./fan.js";

const MARKERS = {
  button: "D", dealer: "D", "frozen button": "D", "small blind": "SB", "big blind": "BB", straddle: "STR", kill: "K", Fantasyland: "FL",
};
const STUD_HOLE_CARDS = 2;
const STUD_UPCARDS = 4;

const Markers = ({ badges }) => badges.filter((badge) => badge in MARKERS).map((badge) =>
  html`<span class="marker" data-marker=${badge} role="img" aria-label=${badge}>${MARKERS[badge]}</span>`);

// The seat's bet; or else what it won, what it holds, what it last did, or what it owes.
function InFront({ seat: { seat, status, badges }, state: { betting, result, actions, street_name: street } }) {
  const last = actions.findLast((action) => action.seat === seat);
  const bet = betting?.bets[seat];
  const inferred = last?.inferred && status !== "folded" && html`<i>inferred</i>`;
  if (result?.won[seat]) return html`<span class="bet won">+${result.won[seat]}</span>`;
  const hand = result?.standings[0]?.hands.find((each) => each.seat === seat);
  if (hand) return html`<span class="tag">${hand.name}</span>`;
  if (bet) return html`<span class=${classes("bet", inferred && last.street === street && "inferred")}>${bet}${last?.street === street && inferred}</span>`;
  const recent = last && !result && status !== "folded" && (inferred || last.street === street);
  if (recent) return html`<span class=${classes("tag", inferred && "inferred")}>${last.text}${inferred}</span>`;
  const notes = badges.filter((badge) => !(badge in MARKERS));
  return notes.length > 0 && html`<span class="tag note">${notes.join(", ")}</span>`;
}

function SeatCards({ seat: { seat, status, cards, room, expected, face_down: faceDown }, state: { deal, camera, result, street }, lead }) {
  const live = ["live", "all-in"].includes(status);
  const unwatched = camera !== "on";
  const down = deal.upcards ? STUD_HOLE_CARDS - cards.filter(({ hole }) => hole).length : deal.hand_cards - cards.length;
  const backs = live && (faceDown || unwatched || !cards.length) ? Math.max(0, down) : 0;
  const inDoubt = lead.kind === "check-seat" && lead.seats.includes(seat);
  const open = table.mayDeal && room && deal.upcards && cards.length < STUD_UPCARDS && !result && (unwatched ? live || (expected && !street) : inDoubt);
  if (!cards.length && !backs && !open) return null;
  const plays = result?.standings.length ? (result.plays[seat] ?? []) : null;
  return html`<${Fan} seat=${seat} cards=${cards} backs=${backs} open=${open} plays=${plays} />`;
}

function Stack({ seat: { stack, status, view }, sign, note }) {
  const word = ["folded", "all-in"].includes(status) ? status : status === "live" && view === "covered" ? "covered" : null;
  const main = (!(status === "all-in" && stack === "0") && stack) || word || sign || (status === "empty" ? "seated" : table.state.deal.rows ? "in" : "playing");
  const under = note ?? (main !== word && !(status === "all-in" && table.state.result) && word);
  return html`
    <span class="stack">
      <b class=${main === stack ? null : main === sign ? "sign" : "word"} style=${{ "--letters": main.length }}>${main}</b>
      ${under && html`<small style=${{ "--letters": under.length }}>${under}</small>`}
    </span>`;
}

// A full-sized plate has up to three keys: the seat's menu, its bet where only bets are keyed, and Fold.
function Plate({ seat, state, size, sign }) {
  const { seat: number, status, seated, view } = seat;
  const bets = size === "full" && table.mayDeal && !state.paused && state.seat_keys[number];
  const folds = size === "full" && table.mayDeal && (status !== "empty" || view === "covered");
  const folded = status === "folded";
  const stack = (seated || status !== "empty") && html`<${Stack} seat=${seat} sign=${sign} note=${bets ? keyAtSeat(number).label : null} />`;
  return html`
    <div class=${classes("plate", !stack && !folds && "vacant")}>
      <button class="name" aria-label=${`Seat ${number} options`} aria-description=${[seat.stack, status].filter(Boolean).join(", ")}
        disabled=${!table.mayDeal} onClick=${() => openSeatMenu(number)}>
        <span class="number">${number}</span>${!bets && stack}
      </button>
      ${bets && html`<button class="bets" aria-label=${`Seat ${number}: ${keyAtSeat(number).label}`} onClick=${() => betAtSeat(number)}>${stack}</button>`}
      ${folds && html`<button class="fold" aria-label=${`Seat ${number} folded`} aria-pressed=${folded}
        onClick=${() => send("fold", { seat: number, on: !folded })}>${folded ? "Unfold" : "Fold"}</button>`}
    </div>`;
}

export function Seat({ seat, state, lead, size, side, style }) {
  const named = lead.seats.includes(seat.seat);
  const cards = !state.deal.rows && html`<${SeatCards} seat=${seat} state=${state} lead=${lead} />`;
  return html`
    <article id=${`seat-${seat.seat}`} class=${classes("seat", side.near && "near", side.end)} style=${style}
      aria-label=${`Seat ${seat.seat}`} data-status=${seat.status} data-kind=${named ? lead.kind : null}>
      <${Plate} seat=${seat} state=${state} size=${size} sign=${named && SIGNS[lead.kind]} />
      ${size === "full" ? cards : html`<div class="inside" inert>${cards}</div>`}
      <div class="front">
        <${Markers} badges=${seat.badges} />
        ${!state.deal.rows && html`<${InFront} seat=${seat} state=${state} />`}
      </div>
    </article>`;
}
