// This hand's actions in order. Those that the table inferred are marked, and can be corrected.
import { Dialog } from "../../shared/dialog.js";
import { capital, html } from "../../shared/ui.js";
import { closeDialog, sendForThisTurn, table } from "../table.js";
import { pressKey } from "./amount.js";
import { openMenu } from "./menu.js";

const SOURCES = { inferred: "inferred", camera: "seen by the camera", absent: "absent" };

function openCorrection({ seat, text, keys }) {
  const send = sendForThisTurn();
  const choices = keys.map((key) => [key.label, () => pressKey(seat, key, [], send)]);
  openMenu(`What did seat ${seat} do?`, choices, `The table has: seat ${seat} ${text}.`);
}

function Action({ action }) {
  const { seat, text, source, inferred, keys } = action;
  return html`
    <li class=${inferred ? "inferred" : null}>
      <span>Seat ${seat} ${text} ${SOURCES[source] && html`<i>${SOURCES[source]}</i>`}</span>
      ${table.mayDeal && keys.length > 0 && html`<button aria-label=${`Correct: seat ${seat} ${text}`} onClick=${() => openCorrection(action)}>Correct\u00a0…</button>`}
    </li>`;
}

// The latest round comes first, as that is where a correction is most often needed.
export function Actions({ state: { actions } }) {
  const streets = [...new Set(actions.map(({ street }) => street))].reverse();
  return html`
    <${Dialog} id="hand-actions" title="This hand's actions" onClose=${closeDialog}>
      <div class="scrolling" role="region" aria-label="The actions" tabindex="0">
        ${streets.map((street) => html`
          <h3>${capital(street)}</h3>
          <ol>${actions.filter((action) => action.street === street).map((action) => html`<${Action} action=${action} />`)}</ol>`)}
      </div>
    <//>`;
}
