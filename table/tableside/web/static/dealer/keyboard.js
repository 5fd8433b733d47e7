// The keyboard. A key on the screen names its own letter in aria-keyshortcuts.
import { openPicker } from "./dialogs/picker.js";
import { Shortcuts } from "./dialogs/reference.js";
import { DOUBLE_TAP_MS, tellDoubleTap } from "./slips.js";
import { BOARD, openDialog, send, table } from "./table.js";

let last = { code: null, at: 0 };

const keyOnScreen = (name) => document.querySelector(`[aria-keyshortcuts="${CSS.escape(name)}"]:enabled`);

// What a press does, and whether doing it twice by a slip could cost a player an action.
function meaningOf({ key, code, shiftKey }) {
  if (key === "?") return { act: () => openDialog(Shortcuts) };
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];
  const button = !(digit && shiftKey) && keyOnScreen(digit ?? key.toUpperCase());
  if (button) return { act: () => button.click(), once: true };
  if (!table.mayDeal) return null;
  if (key.toUpperCase() === "T") return { act: () => openPicker({ seat: BOARD }) };
  const seat = digit && table.state.seats[(Number(digit) || 10) - 1];
  if (!seat) return null;
  if (!shiftKey) return { act: () => openPicker({ seat: seat.seat }) };
  return seat.status !== "empty" && { act: () => send("fold", { seat: seat.seat, on: seat.status !== "folded" }), once: true };
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !table.state || document.querySelector("dialog[open]")) return;
  const meaning = meaningOf(event);
  if (!meaning) return;
  event.preventDefault();
  if (event.repeat) return;
  if (meaning.once && event.code === last.code && event.timeStamp - last.at < DOUBLE_TAP_MS) return tellDoubleTap();
  last = { code: event.code, at: event.timeStamp };
  meaning.act();
});
