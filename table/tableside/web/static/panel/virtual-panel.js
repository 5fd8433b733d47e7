// The virtual panel's page: its keys, its lamps, the tags on its readers, and what the table makes of them.
import { byId, post } from "../shared/page.js";
import { html, render, useRef, useState } from "../shared/ui.js";
import { usePolling } from "./polling.js";

const HOLD_MS = 700;
const LABELS = { fold: "Fold", call: "Check Call", raise: "Bet Raise", "all-in": "All-in", undo: "Undo", confirm: "Confirm" };
const HALVES = { call: "high", raise: "low" };
const READER_STATES = ["ok", "incomplete", "absent", "fault"];
let sent = Promise.resolve();

// Requests go one after another, or quick digits could arrive out of order.
function work(request) {
  sent = sent.then(() => post("/api/panel", request));
}

function Key({ name, held }) {
  const downAt = useRef(Infinity);
  function press(event) {
    work({ do: "press", key: name, hold: event.shiftKey || event.timeStamp - downAt.current >= HOLD_MS });
    downAt.current = Infinity;
  }
  return html`
    <button data-key=${name} onClick=${press} onContextMenu=${(event) => event.preventDefault()}
      onPointerDown=${(event) => (downAt.current = event.timeStamp)}
      onPointerLeave=${(event) => event.pointerType === "mouse" && (downAt.current = Infinity)}>
      ${LABELS[name] ?? name} <small>${held ? `hold: ${held}` : HALVES[name]}</small>
    </button>`;
}

// The same words that the dealer's screen shows.
function Readout({ entry, proposal, warnings, ok, text }) {
  return html`
    <div id="readout" role="status">
      ${proposal && html`<strong>${proposal}.</strong>`}
      ${entry && html`<strong>${entry}</strong>`}
      ${warnings.map((warning) => html`<span class="poor">${warning}</span>`)}
      <span class=${ok ? "quiet" : "poor"}>${text}</span>
    </div>`;
}

function Reader({ seat, lamp, tags, reader, chosen }) {
  return html`
    <li data-seat=${seat}>
      <h2><span class="lamp" role="img" data-lamp=${lamp} aria-label=${`Lamp ${lamp}`}></span> Seat ${seat}</h2>
      <p class="tags">${tags.map((tag) => html`<span class="tag">${tag}</span>`)}</p>
      <div class="marks">
        <button aria-label=${`Put it at seat ${seat}`} onClick=${() => work({ do: "push", seat, tag: chosen })}>Put</button>
        <button aria-label=${`Take seat ${seat}'s chips`} onClick=${() => work({ do: "clear", seat })}>Take</button>
        <select aria-label=${`Seat ${seat}'s reader`} value=${reader} onChange=${({ target }) => work({ do: "reader", seat, state: target.value })}>
          ${READER_STATES.map((state) => html`<option>${state}</option>`)}
        </select>
      </div>
    </li>`;
}

function VirtualPanel() {
  const { answer: panel, fault } = usePolling("/api/panel");
  const [choice, choose] = useState(null);
  if (!panel) return html`<p role="status">${fault}</p>`;
  const chosen = panel.tags.includes(choice) ? choice : panel.tags[0];
  return html`
    <section aria-labelledby="title">
      <h1 id="title">Virtual panel</h1>
      ${panel.table && !fault && html`<${Readout} ...${panel.table} />`}
      <div id="pad" role="group" aria-label="Keypad">${panel.keys.map(({ key, held }) => html`<${Key} name=${key} held=${held} />`)}</div>
      <p class="quiet">Hold a key down, or press it with Shift, for its second use.</p>
      <p id="cable" class="quiet" role="status">${fault ?? (panel.port ? `Plugged in as ${panel.port}` : "Unplugged")}</p>
      <div class="marks">
        <button onClick=${() => work({ do: panel.port ? "unplug" : "plug" })}>${panel.port ? "Unplug" : "Plug in"}</button>
        <button onClick=${() => work({ do: "reset" })}>Reset the board</button>
        ${panel.table && html`<a class="key" href="/">Dealer's screen</a>`}
      </div>
    </section>
    <section aria-label="Tags and readers">
      <p class="caption">Choose a tag, then put it on a reader</p>
      <div class="marks" role="group" aria-label="The tag to put down">
        ${panel.tags.map((tag) => html`<button data-tag=${tag} aria-pressed=${tag === chosen} onClick=${() => choose(tag)}>${tag}</button>`)}
        <button onClick=${() => work({ do: "clear" })}>Pull in all bets</button>
      </div>
      <ul id="readers">${panel.seats.map((seat) => html`<${Reader} key=${seat.seat} ...${seat} chosen=${chosen} />`)}</ul>
    </section>`;
}

render(html`<${VirtualPanel} />`, byId("virtual"));
