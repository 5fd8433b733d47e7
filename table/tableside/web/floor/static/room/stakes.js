// The dialog that sends new stakes, or a level's name, to some tables.
import { Dialog } from "/static/shared/dialog.js";
import { notify, post } from "/static/shared/page.js";
import { html } from "/static/shared/ui.js";
import { counted } from "../shared/words.js";

const NAMES_LISTED = 6;
const FIELDS = {
  "Games with blinds": { small_blind: "Small blind", big_blind: "Big blind", big_blind_ante: "Big blind ante" },
  "Stud, and limit bets": { bring_in: "Bring-in", small_bet: "Small bet", big_bet: "Big bet" },
  "Spread-limit and pot-limit": { least_bet: "Least bet", most_bet: "Most bet", round_pot_to: "Round the pot up to" },
  Others: { ante: "Ante", smallest_chip: "Smallest chip", buy_in: "Buy-in", point: "Open-Face point" },
};

// They are grouped by what they play now, so that a table that does not belong stands out.
function tablesByGame(tables) {
  const games = new Map();
  for (const { name, game, stakes } of tables) games.set(`${game} ${stakes}`, [...(games.get(`${game} ${stakes}`) ?? []), name]);
  return [...games].map(([game, names]) => {
    const others = names.length > NAMES_LISTED ? ` and ${names.length - NAMES_LISTED} more` : "";
    return html`<li><strong>${names.slice(0, NAMES_LISTED).join(", ") + others}</strong><span class="quiet"> now ${game}</span></li>`;
  });
}

export function StakesDialog({ ids, tables, nameField, onSent, onClose }) {
  async function send(event) {
    event.preventDefault();
    const { level, ...amounts } = Object.fromEntries([...new FormData(event.target)].filter(([, text]) => text.trim()));
    const stakes = Object.keys(amounts).length ? amounts : null;
    if (!(await post("/api/floor/stakes", { tables: ids, stakes, level, name: nameField.value }))) return;
    onSent();
    notify(`Sent to ${counted(ids.length, "table")}, for the next hand.`);
  }
  return html`
    <${Dialog} id="stakes" title="Stakes or level, from the next hand" onClose=${onClose}>
      <form onSubmit=${send}>
        <ul id="stakes-tables" tabindex="0" aria-label="The chosen tables">${tablesByGame(ids.map((id) => tables[id]))}</ul>
        <div class="fields">
          <label>Tournament level, if any <input id="level" name="level" maxlength="80" autocomplete="off" autofocus /></label>
          <label>Your name <input id="stakes-name" required ...${nameField} /></label>
        </div>
        ${Object.entries(FIELDS).map(([legend, fields]) => html`
          <fieldset>
            <legend class="caption">${legend}</legend>
            ${Object.entries(fields).map(([name, label]) => html`<label>${label} <input name=${name} inputmode="decimal" autocomplete="off" /></label>`)}
          </fieldset>`)}
        <p class="quiet">These replace all of a table's amounts: an empty ante means no ante. Leave them all empty to change only the level's name.</p>
        <p class="marks"><button id="send-stakes" class="primary">Change ${counted(ids.length, "table")}</button></p>
      </form>
    <//>`;
}
