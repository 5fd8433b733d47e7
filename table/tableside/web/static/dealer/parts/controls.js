// The bottom row, whose keys never change places, and the reminders beside it.
import { notify } from "../../shared/page.js";
import { html } from "../../shared/ui.js";
import { Ask } from "../dialogs/ask.js";
import { awardLabel, openAward } from "../dialogs/award.js";
import { openMenu } from "../dialogs/menu.js";
import { openMore } from "../dialogs/more.js";
import { openRules } from "../dialogs/reference.js";
import { openDialog, send, sendForThisTurn, table } from "../table.js";

function nextHand() {
  const { begun, next_hand_costs: cost, betting, seats_filled: players } = table.state;
  const sendLater = sendForThisTurn();
  const go = (fields) => () => sendLater("next-hand", fields);
  if (cost) {
    const award = betting?.award && [awardLabel(betting.award), () => openAward(betting.award)];
    return openMenu("Leave this hand unfinished?", [award, ["Yes, next hand", go()]], cost);
  }
  if (begun) return go()();
  if (players < 2) return go()().then((reply) => reply && notify("Nothing has been dealt yet."));
  const text = "Nothing has been dealt or keyed. If one was, the button moves on, and the players' stacks are no longer known.";
  return openMenu("Was a hand played?", [["Yes, next hand", go({ dealt: true })]], text);
}

async function callFloor() {
  const reply = await send("call-floor");
  if (!reply) return;
  const away = reply.hub?.connected === false;
  notify(away ? "The call waits until the floor's screen is back. Call by voice." : "The call is on the floor's screen.");
}

const Reminders = ({ reminders }) => html`
  <button id="reminders" onClick=${openRules}>
    <span>${reminders.map(({ rule, text }) => html`<b>${rule}</b> ${text} `)}</span>
  </button>`;

export function Controls({ state }) {
  const { can_undo: canUndo, paused, floor_called: floorCalled, reminders } = state ?? {};
  const key = (id, shortcut, label, onClick, more) =>
    html`<button id=${id} aria-keyshortcuts=${shortcut} disabled=${!state} onClick=${onClick} ...${more}>${label}</button>`;
  const dealersKey = (...parts) => table.mayDeal && key(...parts);
  return html`
    ${reminders?.length > 0 && html`<${Reminders} reminders=${reminders} />`}
    <div id="controls">
      ${dealersKey("undo", "U", "Undo", () => send("undo"), { disabled: !canUndo })}
      ${dealersKey("next-hand", "N", "Next hand", nextHand, { class: state?.result ? "primary" : null })}
      ${key("open-ask", "Q", "Ask", () => openDialog(Ask))}
      ${dealersKey("call-floor", "L", floorCalled ? "Floor called" : "Call floor", callFloor, { "aria-pressed": !!floorCalled })}
      ${dealersKey("break", "P", paused ? "Resume" : "Pause table", () => send("pause", { on: !paused }), { class: paused ? "primary" : null })}
      ${key("more", "M", "More", openMore)}
    </div>`;
}
