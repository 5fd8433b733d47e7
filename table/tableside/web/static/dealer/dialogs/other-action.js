// Other: an action that has no key of its own, such as silent chips, a string bet or one out of turn.
import { Dialog } from "../../shared/dialog.js";
import { notify } from "../../shared/page.js";
import { html } from "../../shared/ui.js";
import { closeDialog, openDialog, sendForThisTurn } from "../table.js";
import { inWords, orTell, readAmounts } from "./amounts.js";
import { Field, FormKeys, Said, Switch, useBetForm } from "./bet-form.js";

function OtherAction({ state, seat, send }) {
  const form = useBetForm({ seat }, "chips");
  const { values } = form;
  let trouble;
  const amounts = orTell(() => readAmounts({ size: state.ask.size, ...values }), (why) => (trouble = why));
  const onSubmit = async (event) => {
    event.preventDefault();
    if (!amounts) return notify(trouble);
    const { to: amount, chips, more_chips } = amounts;
    const act = { seat: values.seat, says: values.says || null, amount, chips, more_chips, ...(values.out_of_turn && { in_turn: false }) };
    return (await send("act", act)) && closeDialog();
  };
  const players = state.seats.filter(({ status }) => ["live", "all-in"].includes(status));
  return html`
    <${Dialog} id="other" title=${`What did seat ${values.seat} do?`} onClose=${closeDialog}>
      <form class="bet-form" onSubmit=${onSubmit}>
        <div class="answer">
          <output>${trouble ?? (inWords(amounts) || html`<span class="quiet">Key what was said, or each chip that went out.</span>`)}</output>
          <button class="primary">Rule on it</button>
        </div>
        <div class="form-fields">
          <h3 class="caption">The seat</h3>
          <div class="places" role="group" aria-label="The seat">
            ${state.keying === "bets-only" && html`<${Switch} form=${form} name="out_of_turn">Out of turn<//>`}
            ${players.map((each) => html`
              <button type="button" aria-label=${`Seat ${each.seat}`} aria-pressed=${each.seat === values.seat} onClick=${() => form.set("seat", each.seat)}>${each.seat}</button>`)}
          </div>
          <div class="the-action">
            <h3 class="caption">What the player said and did</h3>
            <${Said} form=${form} known=${state.ask} />
            ${["to", "chips", "more_chips"].map((name) => html`<${Field} form=${form} name=${name} />`)}
          </div>
        </div>
        <${FormKeys} form=${form} chips=${state.chips} />
      </form>
    <//>`;
}

export const openOtherAction = (seat) => openDialog(OtherAction, { seat, send: sendForThisTurn() });
