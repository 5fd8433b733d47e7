// Sending the dealer's taps, each for the turn that the screen is showing.
import { newId, post } from "./page.js";

export const table = { state: null, mayDeal: document.querySelector("main").dataset.role !== "view" };

// The moment on the screen now. A dialog keeps it, so that its answer cannot land on a later turn.
export const moment = () => ({ turn: table.state?.turn });

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

export async function send(type, fields = {}) {
  const command = { type, id: newId(), ...moment(), ...fields };
  const reply = await post("/api/command", command);
  // A dialog that was opened for an earlier turn can only be refused again.
  if (!reply && command.turn !== moment().turn) closeDialogs();
  return reply;
}
