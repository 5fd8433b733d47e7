// The dealer's page.
import { closeDialogs, moment, send, table } from "../shared/commands.js";
import { holdKeys } from "./input.js";
import { vouch } from "../shared/lead.js";
import { followTable } from "../shared/live.js";
import { askAmount, openMenu, openOtherAction } from "./menus.js";
import { openAward, showNaming } from "./naming.js";
import { byId, cardLabel, element, keepFresh, notify, post, rebuild, stayAwake, write } from "../shared/page.js";
import { showPanel } from "./panel.js";
import { showBoard, showDoubt, showSeat } from "./seats.js";
import { announce } from "./speech.js";

const SHORTCUTS = { fold: "F", check: "C", call: "C", "bring-in": "B", raise: "R", "as-ruled": "Y", cancel: "X" };

function resultLines({ standings, payouts, lines }) {
  const line = (text, className = "winner") => element("p", { className }, text);
  const ranked = standings.flatMap(({ share, winners, hands }) =>
    hands.map(({ seat, name, cards }) => {
      const who = standings.length > 1 ? `Seat ${seat}, ${share}` : `Seat ${seat}`;
      const text = `${who}: ${cards.map(cardLabel).join(" ")} (${name})`;
      return line(text, winners.includes(seat) ? "winner" : "");
    }),
  );
  const paid = [...new Set(payouts.map(({ pot }) => pot))].map((name) => {
    const shares = payouts.filter(({ pot }) => pot === name);
    const parts = shares.flatMap(({ seat, amount }, place) => [`${place ? "," : "Pay"} seat ${seat} `, element("b", {}, amount)]);
    return element("p", { className: "winner" }, ...parts, ` from ${/\d$/.test(name) ? "" : "the "}${name}`);
  });
  return [...paid, ...lines.map((text) => line(text)), ...ranked];
}

function actionKeys({ seat, keys }) {
  const taken = new Set();
  const key = (label, shortcut, onclick, className = "") => {
    const ariaKeyShortcuts = taken.has(shortcut) ? null : shortcut;
    taken.add(shortcut);
    return element("button", { onclick, ariaKeyShortcuts, className }, label.replace(" …", "\u00a0…"));
  };
  const buttons = keys.map(({ label, type, asks, ...fields }) => {
    const command = type === "resolve" ? fields : { seat, ...fields };
    const withAmount = () => {
      const asked = moment();
      askAmount(`Seat ${seat}: ${label.replace(" …", "")}`, (amount) => send(type, { ...command, ...asked, amount }));
    };
    if (asks) return key(label, "A", withAmount, fields.says === "all-in" ? "minor" : "");
    const shortcut = SHORTCUTS[fields.says ?? fields.how] ?? fields.cards?.toString();
    return key(label, shortcut, () => send(type, command), type === "act" && fields.says !== "raise" ? "fixed" : "");
  });
  if (keys[0].type !== "act") return buttons;
  // Fold, and check or call, keep their places, so that the hand learns them.
  const noFold = keys[0].says === "fold" ? [] : [element("span", { className: "fixed" })];
  return [...noFold, ...buttons, key("Other …", "O", () => openOtherAction(seat), "minor")];
}

function showBetting({ betting, dealing }, { kind }) {
  const now = table.mayDeal && !["paused", "no-picture"].includes(kind) && (betting?.dispute ?? (dealing ? null : betting?.turn));
  rebuild(byId("keys"), now ?? null, () => (now ? actionKeys(now) : []));
  const optional = betting?.tracked || betting?.dispute ? "" : " (keying the bets is optional)";
  write(byId("turn"), now ? `Seat ${now.seat}${optional}` : "");
}

function showRotation({ rotation, title, hands_left: left, next_title: chosen }) {
  const next = chosen ?? rotation[(rotation.indexOf(title) + 1) % rotation.length];
  byId("game").classList.toggle("rotation", rotation.length > 1);
  const hands = left && (left === 1 ? "Last hand" : `${left} hands left`);
  write(byId("rotation"), [hands, next && `next: ${next}`].filter(Boolean).join(" · "));
}

function showControls({ can_undo: canUndo, dealt_key: dealtKey, paused, floor_called: floorCalled, betting }, { kind }) {
  write(byId("all-dealt"), dealtKey ?? "");
  byId("all-dealt").hidden = !dealtKey || !!betting?.dispute;
  byId("offers").classList.toggle("paused", paused);
  byId("by-taps").hidden = kind !== "no-picture";
  byId("undo").disabled = !canUndo;
  write(byId("break"), paused ? "Resume" : "Pause table");
  byId("break").classList.toggle("primary", paused);
  write(byId("call-floor"), floorCalled ? "Floor called" : "Call floor");
  byId("call-floor").ariaPressed = floorCalled;
}

function showPlayback({ paused, ended }) {
  write(byId("pause"), ended ? "Play again" : paused ? "Play" : "Pause");
  byId("pause").onclick = async () => {
    const reply = await post("/api/demo", { paused: !paused });
    if (reply) showPlayback(reply.demo);
  };
}

// On a small screen the table scrolls, and the seat that the prompt names may be out of sight.
let inView;
function bringIntoView(seat) {
  if (seat !== inView) byId(`seat-${seat}`)?.scrollIntoView({ block: "nearest" });
  inView = seat;
}

function show(state, lead) {
  // The server lays out the seats and the games, so a change to those needs a fresh page.
  const fits = state.seats.length === document.querySelectorAll(".seat").length;
  if (!fits || state.layout !== document.querySelector("main").dataset.layout) return location.reload();
  const before = table.state ?? state;
  if (state.turn !== before.turn) holdKeys();
  const redealt = state.hand !== before.hand || state.game !== before.game || state.street < before.street;
  if (redealt) byId("picker").close();
  table.state = state;
  const result = lead.kind === "result" ? state.result : null;
  for (const seat of state.seats) showSeat(seat, lead);
  showBoard(state.board);
  showBetting(state, lead);
  showRotation(state);
  showPanel(state.panel);
  rebuild(byId("standings"), result, () => (result ? resultLines(result) : []));
  write(byId("reminders"), state.reminders.map(({ rule, text }) => `${rule}: ${text}`).join(" "));
  if (table.mayDeal) {
    showControls(state, lead);
    showDoubt(state, lead);
    showNaming(state);
  }
  if (state.demo) showPlayback(state.demo);
  byId("controls").inert = false;
  bringIntoView(lead.seats[0]);
  announce(lead, state.turn);
}

function lose(lead) {
  closeDialogs();
  byId("controls").inert = true;
  announce(lead);
}

function nextHand() {
  const { begun, next_hand_costs: cost, betting, seats_filled: players } = table.state;
  const asked = moment();
  const go = (fields) => () => send("next-hand", { ...asked, ...fields });
  if (cost) {
    const award = betting?.award && [`Award the ${betting.award.pot} …`, () => openAward(betting.award)];
    return openMenu("Leave this hand unfinished?", [award, ["Yes, next hand", go()]], cost);
  }
  if (begun) return go()();
  if (players < 2) return go()().then((reply) => reply && notify("Nothing has been dealt yet."));
  const text = "Nothing has been dealt or keyed. If one was, the button moves on, and the players' stacks are no longer known.";
  return openMenu("Was a hand played?", [["Yes, next hand", go({ dealt: true })]], text);
}

async function callFloor() {
  if (!(await send("call-floor"))) return;
  const away = table.state.hub?.connected === false;
  notify(away ? "The call waits until the floor's screen is back. Call by voice." : "The call is on the floor's screen.");
}

const showAgain = followTable(show, lose);
if (table.mayDeal) {
  byId("by-taps").onclick = () => {
    vouch();
    showAgain(table.state);
  };
  for (const type of ["all-dealt", "undo"]) byId(type).onclick = () => send(type);
  byId("next-hand").onclick = nextHand;
  byId("break").onclick = () => send("pause", { on: !table.state.paused });
  byId("call-floor").onclick = callFloor;
} else {
  byId("game").disabled = true;
  // Left enabled, the cards stay readable; the server would refuse the taps in any case.
  byId("table").addEventListener("click", (event) => event.stopPropagation(), { capture: true });
}
byId("controls").inert = true;
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
if (byId("frame")) keepFresh(byId("frame"), "/demo/frame.jpg", 50);
