// The form of Ask and Other: what a player said and put out, keyed with no keyboard.
import { DigitKeys, typed } from "../../shared/keypad.js";
import { capital, html, useState } from "../../shared/ui.js";
import { ChipKeys } from "./amount.js";

const LISTS = ["bets", "chips", "more_chips"];
const LONGEST_LIST = 200;
const LABELS = {
  size: "Big blind, or limit bet", bets: "Bets so far, as totals", pot: "Pot, with all bets out", out: "Player has out",
  stack: "Player has behind", to: "Total named", chips: "Chips put out", more_chips: "Second motion",
};

// `values` are the fields' texts by name. The keys type into the field that was last touched, and
// the first digit replaces what the table had filled in.
export function useBetForm(start, firstField) {
  const [values, setValues] = useState({ says: "", to: "", chips: "", more_chips: "", ...start });
  const [active, setActive] = useState(firstField);
  const [touched, setTouched] = useState({});
  const set = (name, value) => {
    setValues((before) => ({ ...before, [name]: value }));
    setTouched((before) => ({ ...before, [name]: true }));
  };
  function onKey(key) {
    const [text, isList] = [values[active] ?? "", LISTS.includes(active)];
    if (key === "then") return isList && text.trim() && set(active, `${text.trim()} `);
    const fresh = touched[active] || !/[\d.]/.test(key) ? text : isList && text ? `${text} ` : "";
    return set(active, typed(fresh, key, isList ? LONGEST_LIST : undefined));
  }
  function onChip(chip) {
    const name = active === "more_chips" ? active : "chips";
    set(name, `${values[name].trim()} ${chip.replaceAll(",", "")} `.trimStart());
    setActive(name);
  }
  return { values, active, set, setActive, onKey, onChip };
}

export const Field = ({ form, name }) => html`
  <label class=${form.active === name ? "field active" : "field"}>
    <span>${LABELS[name]}</span>
    <input name=${name} inputmode="none" autocomplete="off" maxlength=${LONGEST_LIST} value=${form.values[name] ?? ""} autofocus=${form.active === name}
      onFocus=${() => form.setActive(name)} onInput=${({ target }) => form.set(name, target.value)} />
  </label>`;

export const Switch = ({ form, name, children }) =>
  html`<button type="button" aria-pressed=${!!form.values[name]} onClick=${() => form.set(name, !form.values[name])}>${children}</button>`;

export function Said({ form, known }) {
  const words = ["fold", "check", "call", ...(known.bring_in ? ["bring-in"] : []), "bet", "raise", ...(known.betting === "pot-limit" ? ["pot"] : []), "all-in"];
  const { says } = form.values;
  return html`
    <div class="said" role="group" aria-label="What the player said first">
      ${words.map((word) => html`<button type="button" aria-pressed=${says === word} onClick=${() => form.set("says", says === word ? "" : word)}>${capital(word)}</button>`)}
    </div>`;
}

export const FormKeys = ({ form, chips }) => html`
  <div class="form-keys">
    <${ChipKeys} chips=${chips} onChip=${form.onChip} />
    <${DigitKeys} extra="." more=${["then", "Clear"]} onKey=${form.onKey} />
  </div>`;
