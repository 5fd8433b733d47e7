// The keys for the seat to act, for a draw, and for the answer to a ruling or a question.
import { classes, html } from "../../shared/ui.js";
import { KeyLabel, pressKey } from "../dialogs/amount.js";
import { openOtherAction } from "../dialogs/other-action.js";

const SHORTCUTS = { fold: "F", check: "C", call: "C", "bring-in": "B", raise: "R", "as-ruled": "Y", cancel: "X" };

const isAllIn = ({ label }) => label.startsWith("All-in");
const shortcutOf = (key) => (key.asks ? "A" : (SHORTCUTS[key.says ?? key.how] ?? key.cards?.toString()));

// A shortcut goes to the first key that asks for it.
function keysOf(seat, keys, lookOf) {
  const shortcuts = keys.map(shortcutOf);
  return keys.map((key, place) => html`
    <button key=${key.label.replace(/[\d,.]+$/, place)} class=${lookOf(key)} onClick=${() => pressKey(seat, key, keys)}
      aria-keyshortcuts=${shortcuts.indexOf(shortcuts[place]) === place ? shortcuts[place] : null}>
      <${KeyLabel} label=${key.label} />
    </button>`);
}

export const OtherKey = ({ seat }) => html`<button class="minor" aria-keyshortcuts="O" onClick=${() => openOtherAction(seat)}>Other\u00a0…</button>`;

export const AnswerKeys = ({ seat, keys }) => keysOf(seat, keys, (key) => (key.how === "cancel" ? "minor" : null));

// Fold, and check or call, keep their places, so that the hand learns them. All-in stands apart from the raises.
export function TurnKeys({ seat, keys }) {
  if (keys[0].type !== "act") return html`<${AnswerKeys} seat=${seat} keys=${keys} />`;
  const keypadHasIt = (key) => key.amount && !isAllIn(key) && keys.some(({ asks, says }) => asks && says === "raise");
  const lookOf = (key) => (isAllIn(key) ? "all-in" : classes(key.says !== "raise" && "fixed", keypadHasIt(key) && "spare"));
  const inOrder = [...keys.filter((key) => !isAllIn(key)), ...keys.filter(isAllIn)];
  return html`
    ${keys[0].says !== "fold" && html`<span class="fixed no-key"></span>`}
    ${keysOf(seat, inOrder, lookOf)}
    <${OtherKey} seat=${seat} />`;
}
