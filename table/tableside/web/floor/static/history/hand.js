// The page of one past hand, where the floor steps through it and records a ruling.
import { byId, newId, notify, post } from "/static/shared/page.js";
import { html, useLayoutEffect, useRef, useState } from "/static/shared/ui.js";
import { get, showPage, useFloor, useName } from "../shared/frame.js";
import { counted, timeOf } from "../shared/words.js";
import { Replay } from "./replay.js";

function Rulings({ journal, number, rulings, onRecorded }) {
  const nameField = useName();
  // The id stays the same until it is answered, so the same words are never recorded twice.
  const id = useRef(newId());
  async function record(event) {
    event.preventDefault();
    const reason = byId("reason").value;
    if (!(await post("/api/floor/ruling", { id: id.current, journal, hand: number, name: nameField.value, reason }))) return;
    id.current = newId();
    if (byId("reason").value === reason) byId("reason").value = "";
    notify("The ruling is recorded.");
    onRecorded();
  }
  return html`
    <section id="floor-rulings">
      <h2>The floor's rulings</h2>
      <ul id="rulings">${rulings.map(({ at, name, reason }) => html`<li><strong>${name}</strong> <span class="quiet">${timeOf(at)}</span><p>${reason}</p></li>`)}</ul>
      <form id="ruling" class="search" onSubmit=${record}>
        <label>Your name <input id="ruling-name" required ...${nameField} /></label>
        <label class="grows">Ruling and reason <textarea id="reason" maxlength="2000" rows="2" required></textarea></label>
        <button class="primary">Record the ruling</button>
      </form>
    </section>`;
}

// Until the hub answers again, it cannot be known that these cards are not back in play.
const withoutSteps = (shown) => (shown.hand ? { ...shown, hand: { ...shown.hand, steps: [] } } : shown);

// A hand that had an alert opens at it, as that is what the floor has come to see.
function withHand({ hand: before, at }, hand) {
  const isSame = before && (before.ended === null) === (hand.ended === null);
  return { hand, at: isSame ? at : Math.max(0, hand.steps.findLastIndex(({ kind }) => kind === "alert")) };
}

showPage(({ journal, number }) => {
  const [{ hand, at, fault }, setShown] = useState({});
  const loads = useRef(0);

  async function load() {
    const asked = ++loads.current;
    const found = await get(`/api/floor/hands/${journal}/${number}`, (why) => asked === loads.current && setShown((shown) => ({ ...withoutSteps(shown), fault: why })));
    if (found && asked === loads.current) setShown((shown) => withHand(shown, found));
  }

  useLayoutEffect(() => void load(), []);
  useFloor(({ tables }, change) => {
    const id = Object.keys(tables).find((each) => tables[each].journal === journal);
    // Undo can bring back a hand that the table has moved on from.
    const isCurrent = tables[id]?.hand <= number;
    const hasNews = ["sequence", "hand", "decided"].some((key) => key in (change?.tables?.[id] ?? {}));
    if (hand?.ended && (!change || (isCurrent && !tables[id].decided))) setShown(withoutSteps);
    if (change?.whole || ((isCurrent || hand?.latest) && hasNews)) load();
  });

  const facts = hand && [hand.game, hand.stakes, hand.players && counted(hand.players, "player"), hand.ended && `ended ${timeOf(hand.ended)}`, hand.result];
  const link = (other, text) => html`<a class="key" href=${`/floor/hands/${journal}/${other}`}>${text}</a>`;
  return html`
    <div class="bar">
      <h1 id="hand-title">${hand ? `${hand.name}, hand ${number}` : `Hand ${number}`}</h1>
      ${number > 1 && link(number - 1, `‹ Hand ${number - 1}`)}
      ${hand && !hand.latest && link(number + 1, `Hand ${number + 1} ›`)}
    </div>
    <p id="facts" class="quiet">${fault ?? facts?.filter(Boolean).join(" · ")}</p>
    ${hand?.ended === null && html`<p id="in-play">This hand is still in play, so only its actions are shown. The cards appear once it is decided.</p>`}
    ${hand?.steps.length > 0 && html`<${Replay} steps=${hand.steps} at=${at} go=${(to) => setShown((shown) => ({ ...shown, at: to }))} />`}
    ${hand && html`<${Rulings} key="rulings" journal=${journal} number=${number} rulings=${hand.floor_rulings} onRecorded=${load} />`}`;
});
