// Keying one amount, by its digits or by its chips.
import { Dialog } from "../../shared/dialog.js";
import { DigitKeys, typed } from "../../shared/keypad.js";
import { notify } from "../../shared/page.js";
import { html, useRef, useState } from "../../shared/ui.js";
import { closeDialog, commandOf, openDialog, sendForThisTurn, table } from "../table.js";
import { hundredths, orTell, plain } from "./amounts.js";

// "Raise to 40" is drawn as a small verb over a large amount.
export function KeyLabel({ label }) {
  const [, words, amount] = /^(.*?)(?: ([\d,.]+))?$/.exec(label.replace(" …", "\u00a0…"));
  return amount ? html`<small>${words}</small> <b style=${{ "--letters": amount.length }}>${amount}</b>` : words;
}

const shortChip = (chip) => chip.replace(/,000,000$/, "M").replace(/,000$/, "K");

export const ChipKeys = ({ chips, onChip }) => html`
  <div class="chip-keys" role="group" aria-label="Chips" data-repeats>
    ${chips.map((chip) => html`<button type="button" data-chip=${chip} aria-label=${`Chip of ${chip}`} onClick=${() => onChip(chip)}>${shortChip(chip)}</button>`)}
  </div>`;

// `use` gets hundredths, and resolves to whether they were taken. `ready` are [label, action] for usual amounts.
function AmountPad({ state, title, use, ready = [] }) {
  const [text, setText] = useState("");
  const field = useRef();
  const change = (next) => {
    setText(next);
    field.current.focus();
  };
  const addChip = (chip) => change(plain((orTell(() => hundredths(text), () => {}) ?? 0) + hundredths(chip)));
  const finish = async (action) => (await action()) && closeDialog();
  const onSubmit = (event) => {
    event.preventDefault();
    const amount = orTell(() => hundredths(text), notify);
    if (amount !== null) finish(() => use(amount));
  };
  return html`
    <${Dialog} id="pad" title=${title} onClose=${closeDialog}>
      <form onSubmit=${onSubmit}>
        <input ref=${field} name="amount" aria-label=${title} inputmode="none" autocomplete="off" maxlength="15" autofocus required
          value=${text} onInput=${({ target }) => setText(target.value)} />
        <div class="ready">${ready.map(([label, action]) => html`<button type="button" class="betting-key" onClick=${() => finish(action)}><${KeyLabel} label=${label} /></button>`)}</div>
        <${ChipKeys} chips=${state.chips} onChip=${addChip} />
        <${DigitKeys} extra="." onKey=${(key) => change(typed(text, key))} />
        <button class="primary">OK</button>
      </form>
    <//>`;
}

export const askAmount = (title, use, ready) => openDialog(AmountPad, { title, use, ready });

// Sends one of the state's keys. One that asks for an amount opens the keypad, with the fixed raises among `others`.
export function pressKey(seat, key, others, send = sendForThisTurn()) {
  const sendKey = (each, more) => {
    const [type, fields] = commandOf(each);
    return send(type, { ...(type !== "resolve" && { seat }), ...fields, ...more });
  };
  if (!key.asks) return sendKey(key);
  const ready = key.says === "raise" ? others.filter((other) => other !== key && (other.amount || other.says === "all-in")) : [];
  const press = (other) => () => (other.asks ? void pressKey(seat, other, [], send) : sendKey(other));
  return askAmount(`Seat ${seat}: ${key.label.replace(" …", "")}`, (amount) => sendKey(key, { amount }), ready.map((other) => [other.label, press(other)]));
}

// Where only bets are keyed, a tap on a seat is its bet: at once in limit, and by the keypad otherwise.
export function keyAtSeat(seat) {
  const keys = table.state.seat_keys[seat];
  return (!table.state.one_tap && keys.find(({ asks }) => asks)) || keys[0];
}

export const betAtSeat = (seat) => pressKey(seat, keyAtSeat(seat), table.state.seat_keys[seat]);
