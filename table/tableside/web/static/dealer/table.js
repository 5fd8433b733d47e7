// What every part of the dealer's page shares: the state on show, sending taps, and the open dialog.
import { newId, post } from "../shared/page.js";
import { useState } from "../shared/ui.js";

export const BOARD = 0; // the "seat" that holds the community cards
export const table = { state: null, mayDeal: document.querySelector("main").dataset.role !== "view" };

let showDialog;
let dialogsOpened = 0;

// One dialog is open at a time. `Kind` is its component, which also gets the table's `state`.
export const openDialog = (Kind, props = {}) => showDialog({ Kind, props, key: ++dialogsOpened });
export const closeDialog = () => showDialog(null);

export function useOpenDialog() {
  const [dialog, setDialog] = useState(null);
  showDialog = setDialog;
  return dialog;
}

// Sends a command for the turn on the screen. Resolves to the new state, or to null if it was refused.
export async function send(type, fields = {}) {
  const command = { type, id: newId(), turn: table.state?.turn, ...fields };
  const reply = await post("/api/command", command);
  // A dialog that was opened for an earlier turn can only be refused again.
  if (!reply && command.turn !== table.state?.turn) closeDialog();
  return reply;
}

// A `send` for a dialog to keep, so that its answer cannot land on a later turn.
export function sendForThisTurn() {
  const { turn } = table.state;
  return (type, fields) => send(type, { turn, ...fields });
}

// The state offers each key as a command with a label. This is the command alone.
export const commandOf = ({ label, type, asks, least, most, needed, ...fields }) => [type, fields];

export const seatsInWords = (seats) => `${seats.length > 1 ? "seats" : "seat"} ${seats.join(", ")}`;
