// Something went wrong: the accidents that are possible now, each with its remedy and the key that records it.
import { Dialog } from "../../shared/dialog.js";
import { html } from "../../shared/ui.js";
import { closeDialog, openDialog, sendForThisTurn, table } from "../table.js";
import { openMenu } from "./menu.js";
import { openPicker } from "./picker.js";

// Deals the hand again, but asks first if that would discard what has been keyed.
export function redeal(send, title, fields) {
  const cost = table.state.misdeal_costs;
  const deal = () => send("misdeal", fields);
  return cost ? openMenu(title, [["Yes, deal again", deal]], cost) : deal();
}

function record({ title, command: { type, ...fields }, seats, card_needed: cardNeeded }, send) {
  closeDialog();
  if (type === "misdeal") return redeal(send, "Is it a misdeal?");
  if (!seats) return send(type, fields);
  const atSeat = async (seat) => {
    const reply = await send(type, { ...fields, seat });
    if (reply && cardNeeded?.includes(seat)) openPicker({ seat, place: reply.seats[seat - 1].next_place });
  };
  return openMenu("At which seat?", seats.map((seat) => [`Seat ${seat}`, () => atSeat(seat)]), `${title}.`);
}

const keyLabel = ({ command, seats }) => (command.type === "misdeal" ? "Deal again" : seats ? "Which seat\u00a0…" : "Record it");

const Accidents = ({ accidents, send }) => html`
  <${Dialog} id="accidents" title="Something went wrong" onClose=${closeDialog}>
    <div class="scrolling" role="region" aria-label="The accidents that are possible now" tabindex="0">
      ${accidents.map((each) => html`
        <section>
          <h3>${each.title} <span class="rule">${each.rule}</span></h3>
          <p>${each.remedy}</p>
          <button aria-label=${`${each.title}: ${keyLabel(each)}`} onClick=${() => record(each, send)}>${keyLabel(each)}</button>
        </section>`)}
      <p class="otherwise">${accidents.length ? "For anything else," : "The hand is over. Use Undo to go back to it, or"} call the floor.</p>
    </div>
  <//>`;

// The list stays as it was when it opened, so that no key moves under the dealer's finger.
export const openAccidents = () => openDialog(Accidents, { accidents: table.state.accidents, send: sendForThisTurn() });
