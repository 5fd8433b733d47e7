// Checking a fresh deck under the camera. The table is paused, so that the spread is not taken for a hand.
import { lookAtDeck } from "../../shared/deck.js";
import { Dialog } from "../../shared/dialog.js";
import { html, useState } from "../../shared/ui.js";
import { closeDialog, openDialog, send, table } from "../table.js";

const LOOKING = { text: "Looking at the deck. This can take a minute …" };

function DeckCheck() {
  const [verdict, setVerdict] = useState(null);
  const check = async () => {
    setVerdict(LOOKING);
    setVerdict(await lookAtDeck("check"));
  };
  return html`
    <${Dialog} id="fresh-deck" title="Check the deck" onClose=${closeDialog}>
      <p>The table is paused. Spread the whole deck face up, in order as a new deck comes, in a row for each suit, so that a corner of every card shows.</p>
      <p id="lesson" role="status" class=${verdict?.tone}>${verdict?.text}</p>
      <button class="primary wide" disabled=${verdict === LOOKING} onClick=${check}>Check it</button>
    <//>`;
}

export async function openDeckCheck() {
  if (table.state.paused || (await send("pause"))) openDialog(DeckCheck);
}
