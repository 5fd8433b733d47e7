// The dealer's page.
import { cardLabel } from "./cards.js";
import { send, table } from "./commands.js";
import { followTable, leadOf } from "./live.js";
import { askAmount, closeDialogs, openOtherAction } from "./menus.js";
import { byId, element, keepFresh, post, rebuild } from "./page.js";
import { showBoard, showSeat } from "./seats.js";

function resultLines({ standings, payouts, lines }) {
  const line = (text, className = "winner") => element("p", { className }, text);
  const ranked = standings.flatMap(({ share, winners, hands }) =>
    hands.map(({ seat, name, cards }) => {
      const who = standings.length > 1 ? `Seat ${seat}, ${share}` : `Seat ${seat}`;
      const text = `${who}: ${cards.map(cardLabel).join(" ")} (${name})`;
      return line(text, winners.includes(seat) ? "winner" : "");
    }),
  );
  const paid = payouts.map(({ pot, seat, amount }) => line(`Pay seat ${seat} ${amount} from the ${pot}`));
  return [...ranked, ...paid, ...lines.map((text) => line(text))];
}

function actionKeys({ seat, keys }) {
  const buttons = keys.map(({ label, type, asks, ...fields }) => {
    const command = type === "resolve" ? fields : { seat, ...fields };
    const onclick = asks
      ? () => askAmount(`Seat ${seat}: ${label.replace(" …", "")}`, (amount) => send(type, { ...command, amount }))
      : () => send(type, command);
    return element("button", { onclick }, label);
  });
  const other = element("button", { className: "minor", onclick: () => openOtherAction(seat) }, "Other …");
  return keys[0].type === "act" ? [...buttons, other] : buttons;
}

function showBetting({ betting, dealing }) {
  const now = betting?.dispute ?? (dealing ? null : betting?.turn);
  rebuild(byId("keys"), now ?? null, () => (now ? actionKeys(now) : []));
  const optional = betting?.tracked ? "" : " (keying the bets is optional)";
  byId("turn").textContent = now ? `Seat ${now.seat}${optional}` : "";
}

function showPlayback({ paused, ended }) {
  byId("pause").textContent = ended ? "Play again" : paused ? "Play" : "Pause";
  byId("pause").onclick = async () => {
    const reply = await post("/api/demo", { paused: !paused });
    if (reply) showPlayback(reply.demo);
  };
}

function show(state) {
  // The seats are laid out by the server, so a table restarted with more needs a fresh page.
  if (state.seats.length !== document.querySelectorAll(".seat").length) return location.reload();
  if (table.state && state.hand !== table.state.hand && byId("picker").open) closeDialogs();
  table.state = state;
  const lead = leadOf(state);
  for (const seat of state.seats) showSeat(seat, lead);
  showBoard(state.board);
  showBetting(state);
  rebuild(byId("standings"), state.result, () => (state.result ? resultLines(state.result) : []));
  byId("reminders").textContent = state.reminders.map(({ rule, text }) => `${rule}: ${text}`).join(" ");
  Object.assign(byId("all-dealt"), { hidden: !state.dealt_key, textContent: state.dealt_key });
  byId("undo").disabled = !state.can_undo;
  if (state.demo) showPlayback(state.demo);
}

for (const type of ["all-dealt", "undo", "next-hand"]) byId(type).onclick = () => send(type);
if (byId("frame")) keepFresh(byId("frame"), "/demo/frame.jpg", 50);
followTable(show);
