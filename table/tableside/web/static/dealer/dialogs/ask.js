// Ask: is this bet legal, or who wins? It answers at each key, and changes nothing at the table.
import { Dialog } from "../../shared/dialog.js";
import { capital, classes, html, useState } from "../../shared/ui.js";
import { closeDialog } from "../table.js";
import { hundredths, inWords, orTell, plain, readAmounts } from "./amounts.js";
import { useAnswer } from "./answers.js";
import { Field, FormKeys, Said, Switch, useBetForm } from "./bet-form.js";
import { WhoWins } from "./who-wins.js";

const VERDICTS = { null: ["", "May"], true: ["good", "✓ Legal:"], false: ["poor", "✕ Not legal:"] };
const SINGLE_AMOUNTS = ["size", "pot", "out", "stack"];

const ungrouped = (amount = "") => amount.replaceAll(",", "");

// The arguments of `ask`, and the amounts as they were read.
function questionFrom(known, values) {
  const amounts = readAmounts({ bring_in: known.bring_in, ...values });
  const singles = SINGLE_AMOUNTS.map((name) => [name, values[name].trim() ? plain(hundredths(values[name])) : undefined]);
  const lists = ["bets", "chips", "more_chips"].map((name) => [name, amounts[name].map(plain)]);
  const action = { says: values.says || undefined, to: amounts.to === null ? undefined : plain(amounts.to) };
  const switches = { acted: !!values.acted, heads_up: !!values.heads_up };
  return { amounts, question: { ...known, ...Object.fromEntries([...singles, ...lists]), ...action, ...switches } };
}

function Verdict({ answer, trouble }) {
  if (trouble ?? answer?.error) return html`<span class="quiet">${capital(trouble ?? answer.error)}</span>`;
  if (!answer) return null;
  const [tone, verdict] = VERDICTS[answer.legal];
  return html`<span class=${tone}>${verdict} ${answer.reason} <span class="rule">${answer.rule}</span></span>`;
}

function BetQuestion({ state }) {
  // The question stays as it was opened, while the table goes on.
  const [{ ask: known, chips }] = useState(state);
  const start = { ...known, ...Object.fromEntries(SINGLE_AMOUNTS.map((name) => [name, ungrouped(known[name])])), bets: (known.bets ?? []).map(ungrouped).join(" ") };
  const needsPot = known.betting === "pot-limit" && !known.pot;
  const form = useBetForm(start, !known.size ? "size" : needsPot ? "pot" : "to");
  // A small screen shows one half of the form at a time.
  const [showsTable, setShowsTable] = useState(!known.size || needsPot);
  const turnOver = () => {
    form.setActive(showsTable ? "to" : "size");
    setShowsTable(!showsTable);
  };
  let trouble = form.values.size.trim() ? null : "Key the big blind, or the limit bet.";
  const read = orTell(() => questionFrom(known, form.values), (why) => (trouble = why));
  const answer = useAnswer("/api/ask", !trouble && read.question);
  const fields = (...names) => names.map((name) => html`<${Field} form=${form} name=${name} />`);
  return html`
    <div class=${classes("bet-form", showsTable && "shows-table")}>
      <div class="answer">
        <output id="answer"><${Verdict} answer=${answer} trouble=${trouble} /> <small>${read && inWords(read.amounts)}</small></output>
        <button class="turn-over" onClick=${turnOver}>${showsTable ? "The action" : "The table"}</button>
      </div>
      <div class="form-fields">
        <h3 class="caption">The table</h3>
        ${fields("bets")}
        <div class="the-table">
          ${fields("size", "out", "stack", ...(known.betting === "pot-limit" ? ["pot"] : []))}
          <${Switch} form=${form} name="acted">Has acted this round<//>
          <${Switch} form=${form} name="heads_up">Heads-up<//>
        </div>
        <div class="the-action">
          <h3 class="caption">What the player said and did</h3>
          <${Said} form=${form} known=${known} />
          ${fields("to", "chips", "more_chips")}
        </div>
      </div>
      <${FormKeys} form=${form} chips=${chips} />
    </div>`;
}

export function Ask({ state }) {
  const [showdown, setShowdown] = useState(false);
  const tabs = !state.deal.rows && html`
    <button aria-pressed=${!showdown} onClick=${() => setShowdown(false)}>A bet</button>
    <button aria-pressed=${showdown} onClick=${() => setShowdown(true)}>Who wins</button>`;
  return html`
    <${Dialog} id="ask" class=${showdown ? "with-deck" : null} title="Ask" beside=${tabs} onClose=${closeDialog}>
      <${showdown ? WhoWins : BetQuestion} state=${state} />
    <//>`;
}
