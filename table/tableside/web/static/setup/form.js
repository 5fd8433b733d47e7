// The form of the game, the stakes and the rules. Its fields are listed in web/setup_form.py.
import { html } from "../shared/ui.js";
import { Step } from "./parts.js";

const INPUT_MODES = { amount: "decimal", count: "numeric" };

const savedValue = (saved, { name, kind }) => (kind === "tick" ? saved.values[name] : String(saved.values[name] ?? ""));

// What the form shows: the saved values, with the user's `edits` over them.
export function formValues(saved, edits) {
  const values = Object.fromEntries(Object.values(saved.groups).flat().map((field) => [field.name, edits[field.name] ?? savedValue(saved, field)]));
  const { kinds, structures } = saved.games[values.game];
  if (structures.length && !structures.includes(values.betting)) values.betting = structures[0];
  if (!kinds.includes("mixed")) values.rotation = "";
  return values;
}

// The words that bring fields into view for the chosen game.
export function kindsOf(saved, { game, betting }) {
  const { kinds, structures } = saved.games[game];
  return [...kinds, ...(structures.length ? [betting] : []), ...(structures.length > 1 ? ["one-game"] : [])];
}

// Only what was changed is sent, so the rest of the file stays as it was written.
export function formChanges(saved, values) {
  const changes = {};
  for (const field of Object.values(saved.groups).flat()) {
    const typed = field.kind === "tick" ? values[field.name] : values[field.name].trim();
    if (typed === savedValue(saved, field)) continue;
    const value = typed === "" ? null : field.kind === "list" ? typed.split(",").filter((part) => part.trim()) : typed;
    const [section, key] = field.name.split(".");
    changes[section] = key ? { ...changes[section], [key]: value } : value;
  }
  // The dealer may have changed the game, so the file's other half may not be the one shown.
  return changes.game || changes.betting ? { ...changes, game: values.game, betting: values.betting } : changes;
}

function Field({ field, saved, values, edit }) {
  const { name, label, kind, example } = field;
  const onInput = ({ target }) => edit(name, kind === "tick" ? target.checked : target.value);
  if (kind === "tick") return html`<label class="tick"><input name=${name} type="checkbox" checked=${values[name]} onInput=${onInput} /> ${label}</label>`;
  const usual = name.startsWith("rules.") ? String(saved.houses[values.house][name.split(".")[1]] ?? "none") : null;
  const asHouse = usual && `as the house: ${new Map(field.choices).get(usual) ?? usual}`;
  if (kind !== "menu") {
    return html`<label>${label} <input name=${name} value=${values[name]} inputmode=${INPUT_MODES[kind]} maxlength=${kind === "list" ? 1000 : 80} placeholder=${asHouse ?? example} onInput=${onInput} /></label>`;
  }
  const allowed = field.choices.filter(([value]) => name !== "betting" || saved.games[values.game].structures.includes(value));
  return html`
    <label>${label}
      <select name=${name} value=${values[name]} onInput=${onInput}>
        ${[...(asHouse ? [["", asHouse]] : []), ...allowed].map(([value, text]) => html`<option key=${value} value=${value}>${text}</option>`)}
      </select>
    </label>`;
}

// Where the table differs from the form, and why.
function inPlay(saved, { title, next_title: next, floor_stakes: byFloor, seats }) {
  return [
    `The table is playing ${title}${next ? `, and ${next} from the next hand` : ""}.`,
    byFloor && "The floor has set its stakes. They come first until the amounts here are changed.",
    seats.length > saved.values.seats && `It keeps ${seats.length} seats until the last of them is free.`,
  ].filter(Boolean).join(" ");
}

export function GameStep({ saved, state, values, edits, edit }) {
  const kinds = kindsOf(saved, values);
  // An amount left from another game still counts, so it stays in view until it is cleared.
  const isShown = ({ name, kind, shown_for: words }) =>
    !words || words.split(" ").some((word) => kinds.includes(word)) || (kind === "amount" && (values[name] || name in edits));
  const fields = (group) => saved.groups[group].filter(isShown).map((field) => html`<${Field} key=${field.name} field=${field} saved=${saved} values=${values} edit=${edit} />`);
  return html`
    <${Step} id="game-step" number="3" title="Choose the game">
      <div class="fields">${fields("game")}</div>
      <p id="in-play" class="hint" role="status">${state && inPlay(saved, state)}</p>
      <h3 class="caption">Stakes</h3>
      <p class="hint">Leave these empty to follow only the cards. With stakes, the table follows the betting too.</p>
      <div class="fields narrow">${fields("stakes")}</div>
      ${saved.stakes_faults.map((text) => html`<p class="poor">${text}</p>`)}
      ${saved.own_stakes.length > 0 && html`<p class="hint">The file gives these games amounts of their own, which come first: ${saved.own_stakes.join(", ")}.</p>`}
      <div class="fields">${fields("keying")}</div>
      ${values.keying === "bets-only" && html`<p class="hint">The dealer keys bets, raises and all-ins. Folds come from the camera or a tap, and checks and calls are worked out.</p>`}
      ${saved.folded_groups.map(([group, title]) => html`
        <details><summary>${title}</summary><div class="fields wide">${fields(group)}</div></details>`)}
    <//>`;
}
