// The dealer's page.
import { cardKey, cardLabel, closePicker, openPicker } from "./cards.js";
import { followTable, leadOf } from "./live.js";
import { byId, element, keepFresh, post } from "./page.js";

const COMMON = 0;
const FULL_HAND = 7;
let state;

function send(type, fields = {}) {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  return post("/api/command", { type, id, turn: state.turn, ...fields });
}

function pickCard(seat, place, current) {
  const where = seat === COMMON ? "The common card" : `Seat ${seat}`;
  openPicker({
    title: `${where}: ${current ? "which card is it?" : "which card was dealt?"}`,
    current,
    choose: (card) => send("set-card", { seat, place, card }),
    toggleHole: seat !== COMMON && (() => send("hole-card", { seat, place, on: !current.hole })),
  });
}

function addKey(seat, place, ariaLabel) {
  const onclick = () => pickCard(seat, place);
  return element("button", { className: "card add", ariaLabel, onclick }, "+");
}

// Rebuilding keys that have not changed would lose a tap that is halfway down.
function rebuild(parent, data, build) {
  const signature = JSON.stringify(data);
  if (parent.dataset.signature === signature) return;
  parent.dataset.signature = signature;
  parent.replaceChildren(...build());
}

function boardKeys({ seat, cards, next_place: place, status }) {
  const keys = cards.map((card) => {
    const key = cardKey(card.card, () => pickCard(seat, card.place, card));
    key.classList.toggle("hole", card.hole);
    key.classList.toggle("corrected", card.corrected);
    return key;
  });
  const room = status !== "folded" && cards.length < FULL_HAND;
  return room ? [...keys, addKey(seat, place, `Add a card at seat ${seat}`)] : keys;
}

function seatNote({ status, view, cards, face_down: faceDown }) {
  if (status === "folded" || status === "all-in") return status;
  if (status === "live" && view === "covered") return "covered";
  return faceDown && !cards.length ? "face down" : "";
}

function showSeat(seat, lead) {
  const node = byId(`seat-${seat.seat}`);
  node.dataset.status = seat.status;
  node.dataset.light = lead.seats.includes(seat.seat) ? lead.kind : "";
  node.querySelector("small").textContent = seatNote(seat);
  const board = [seat.cards, seat.next_place, seat.status];
  rebuild(node.querySelector(".cards"), board, () => boardKeys(seat));
  node.querySelector(".fold").textContent = seat.status === "folded" ? "Unfold" : "Fold";
  const absent = seat.status === "empty" && seat.view !== "covered";
  for (const [type, status] of [["fold", "folded"], ["all-in", "all-in"]]) {
    const key = node.querySelector(`.${type}`);
    const marked = seat.status === status;
    key.ariaPressed = marked;
    key.disabled = absent || (type === "all-in" && seat.status === "folded");
    key.onclick = () => send(type, { seat: seat.seat, on: !marked });
  }
}

function commonKeys({ common, takes_common: takesCommon }) {
  if (common) return ["Common card", cardKey(common.card, () => pickCard(COMMON, 0, common))];
  return takesCommon ? ["Common card", addKey(COMMON, 0, "Add the common card")] : [];
}

function standingLines(standings) {
  return standings.flatMap(({ share, winners, hands }) =>
    hands.map(({ seat, name, cards }) => {
      const who = standings.length > 1 ? `Seat ${seat}, ${share}` : `Seat ${seat}`;
      const className = winners.includes(seat) ? "winner" : "";
      return element("p", { className }, `${who}: ${cards.map(cardLabel).join(" ")} (${name})`);
    }),
  );
}

function showPlayback({ paused, ended }) {
  byId("pause").textContent = ended ? "Play again" : paused ? "Play" : "Pause";
  byId("pause").onclick = async () => {
    const reply = await post("/api/demo", { paused: !paused });
    if (reply) showPlayback(reply.demo);
  };
}

function show(next) {
  if (state && next.hand !== state.hand) closePicker();
  state = next;
  const lead = leadOf(state);
  for (const seat of state.seats) showSeat(seat, lead);
  rebuild(byId("common"), [state.common, state.takes_common], () => commonKeys(state));
  const standings = state.result?.standings ?? [];
  rebuild(byId("standings"), standings, () => standingLines(standings));
  byId("all-dealt").hidden = !state.needs_all_dealt;
  byId("undo").disabled = !state.can_undo;
  if (state.demo) showPlayback(state.demo);
}

for (const type of ["all-dealt", "undo", "next-hand"]) byId(type).onclick = () => send(type);
if (byId("frame")) keepFresh(byId("frame"), "/demo/frame.jpg", 50);
followTable(show);
