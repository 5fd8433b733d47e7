// Every pot in full, and after the showdown every hand that was shown.
import { Cards } from "../../shared/card.js";
import { Dialog } from "../../shared/dialog.js";
import { capital, html } from "../../shared/ui.js";
import { closeDialog, seatsInWords, table } from "../table.js";

// The pots to show, the main one first: as they were paid, or as they stand.
export function potsOf({ result, pots, betting, to_act: toAct }) {
  if (result?.pots.length) return result.pots.map((pot) => ({ ...pot, seats: pot.shares.map(({ seat }) => seat), paid: true }));
  // Once play has gone on with nothing keyed, the blinds and antes are no longer the pot.
  if (!betting?.tracked && !toAct) return [];
  return pots.map((pot, number) => ({ ...pot, name: number ? `side pot ${number}` : pots.length > 1 ? "main pot" : "pot" }));
}

function PotRow({ name, amount, seats, shares }) {
  const who = shares ? `Pay ${shares.map((share) => `seat ${share.seat} ${share.amount}`).join(", ")}` : `For ${seatsInWords(seats)}`;
  return html`<tr><th scope="row">${capital(name)}</th><td><b>${amount}</b></td><td>${who}</td></tr>`;
}

// What tells one of a result's standings from the others, such as "second run" and "low".
export function partsOfName({ run, share }, standings) {
  const board = standings.some((other) => other.run !== run) && `${run === 1 ? "first" : "second"} ${table.state.second_board.noun}`;
  return [board, standings.some((other) => other.share !== share) && share].filter(Boolean);
}

const Standing = ({ winners, hands, name: parts }) => html`
  <h3>${capital(parts.join(", ") || "the hands")}</h3>
  <table><tbody>
    ${hands.map(({ seat, name, cards }) => html`
      <tr class=${winners.includes(seat) ? "winner" : null}>
        <th scope="row">Seat ${seat}${winners.includes(seat) && " ★"}</th><td><${Cards} cards=${cards} /></td><td>${name}</td>
      </tr>`)}
  </tbody></table>`;

export function Pots({ state }) {
  const { standings = [], lines = [] } = state.result ?? {};
  // The last pot made is paid first (P1).
  const pots = state.result ? potsOf(state).reverse() : potsOf(state);
  return html`
    <${Dialog} id="details" title=${state.result?.headline ?? "The pots"} onClose=${closeDialog}>
      <div class="scrolling" role="region" aria-label="The pots and the hands" tabindex="0">
        ${pots.length > 0 && html`<table><tbody>${pots.map((pot) => html`<${PotRow} ...${pot} />`)}</tbody></table>`}
        ${lines.map((line) => html`<p>${line}</p>`)}
        ${standings.map((standing) => standing.hands.length > 0 && html`<${Standing} ...${standing} name=${partsOfName(standing, standings)} />`)}
      </div>
    <//>`;
}
