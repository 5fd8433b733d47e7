// Where the table has not seen the cards, the dealer names who wins each pot.
import { Dialog } from "../../shared/dialog.js";
import { html, useState } from "../../shared/ui.js";
import { closeDialog, openDialog, sendForThisTurn } from "../table.js";

const inSentence = (pot) => (pot.startsWith("side") ? pot : `the ${pot}`);
export const awardLabel = ({ pot }) => `Award ${inSentence(pot)} …`;

function Winners({ label, seats, chosen, setChosen }) {
  const toggle = (seat) => setChosen(chosen.includes(seat) ? chosen.filter((other) => other !== seat) : [...chosen, seat]);
  return html`
    <div class="choices seats" role="group" aria-label=${label}>
      ${seats.map((seat) => html`<button aria-pressed=${chosen.includes(seat)} onClick=${() => toggle(seat)}>Seat ${seat}</button>`)}
    </div>`;
}

function Award({ pot, amount, seats, low: halved, send }) {
  const [high, setHigh] = useState([]);
  const [low, setLow] = useState([]);
  const pay = async () => (await send("award", { high, low })) && closeDialog();
  return html`
    <${Dialog} id="award" title=${`Who wins ${inSentence(pot)}, of ${amount}?`} onClose=${closeDialog}>
      ${halved && html`<h3>High</h3>`}
      <${Winners} label="The winners" seats=${seats} chosen=${high} setChosen=${setHigh} />
      ${halved && html`
        <h3>Low, if there is one</h3>
        <${Winners} label="The low winners" seats=${seats} chosen=${low} setChosen=${setLow} />`}
      <button class="primary wide" disabled=${!high.length} onClick=${pay}>Award it</button>
    <//>`;
}

export const openAward = (award) => openDialog(Award, { ...award, send: sendForThisTurn() });
