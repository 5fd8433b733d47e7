// What there is to look up: the rules, and the keyboard's keys.
import { Dialog } from "../../shared/dialog.js";
import { get } from "../../shared/page.js";
import { html, useState } from "../../shared/ui.js";
import { closeDialog, openDialog } from "../table.js";

const SHORTCUTS = [
  ["1 to 9, 0", "name a card at that seat (0 is seat 10); in a draw, the cards drawn"],
  ["T", "name a card on the board"],
  ["K then S", "in the grid of cards: the rank (T is ten), then the suit"],
  ["Shift and a seat", "fold it, or take that back"],
  ["F, C, B, R", "fold; check or call; bring in; the smallest bet or raise"],
  ["A, O", "another amount; any other action"],
  ["Y, X", "take the ruling on an action; cancel it"],
  ["W", "name who is first, or who wins"],
  ["K", "go on by taps, with no picture"],
  ["D, N, U", "the street is dealt; next hand; undo"],
  ["L, P", "call the floor; pause or resume"],
  ["Q, G, M", "ask; change the game; more"],
  ["Esc", "close a dialog"],
];

export const Shortcuts = () => html`
  <${Dialog} id="shortcuts" title="Keyboard" onClose=${closeDialog}>
    <div class="scrolling" role="region" aria-label="The keys" tabindex="0">
      <table><tbody>${SHORTCUTS.map(([keys, does]) => html`<tr><th scope="row">${keys}</th><td>${does}</td></tr>`)}</tbody></table>
    </div>
  <//>`;

// Until something is typed, the rules that matter at this moment come first.
function Rules({ state, rules }) {
  const [search, setSearch] = useState("");
  const wanted = search.toLowerCase().split(/[\s,]+/);
  const matters = ({ rule }) => Number(state.reminders.some((reminder) => reminder.rule === rule));
  const found = rules.filter(({ rule, text }) => wanted.every((word) => `${rule} ${text}`.toLowerCase().includes(word)));
  if (!search) found.sort((one, other) => matters(other) - matters(one));
  return html`
    <${Dialog} id="rules" title="The rules" onClose=${closeDialog}>
      <input id="search" type="search" placeholder="Search the rules" aria-label="Search the rules" onInput=${({ target }) => setSearch(target.value)} />
      <div id="found" class="scrolling" role="region" aria-label="The rules found" tabindex="0">
        ${found.map(({ rule, text }) => html`<p><b>${rule}</b> ${text}</p>`)}
        ${!found.length && html`<p>No rule has those words.</p>`}
      </div>
    <//>`;
}

export async function openRules() {
  const rules = await get("/api/rules");
  if (rules) openDialog(Rules, { rules });
}
