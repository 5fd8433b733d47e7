// Stepping through a hand: the seats as they stood at one step, beside the list of all its steps.
import { Card } from "/static/shared/card.js";
import { capital, classes, html, useLayoutEffect, useRef, useState } from "/static/shared/ui.js";
import { inOrder } from "../shared/words.js";

const VIEWS = { covered: "covered", stale: "no picture" };

// A reading with several candidates is shown as unclear, and null is a card that was struck out.
const card = (read) => (read === null ? html`<s>struck</s>` : html`<${Card} card=${read.length === 2 ? read : "??"} />`);

function Zone({ zone, current, known: { read, face_down: down, view, keyed, ruled, mark, stack, acts } = {} }) {
  const line = (label, parts) => html`<p><span class="quiet">${label}</span>${parts}</p>`;
  const seen = [...(down ? [html`<span class="card back" role="img" aria-label="Face-down cards"></span>`] : []), ...(read ?? []).map(card)];
  const title = [zone.endsWith("board") ? zone[0].toUpperCase() + zone.slice(1) : `Seat ${zone.replace(".", ", ")}`, mark, VIEWS[view]];
  return html`
    <li class=${classes(current && "current", mark === "folded" && "folded")}>
      <strong>${title.filter(Boolean).join(" · ")}</strong>
      ${stack && line("Had", stack)}
      ${acts && line("Actions", acts.join(", "))}
      ${read && line("Read", seen.length ? seen : "empty")}
      ${keyed && line("Keyed", Object.values(keyed).map(card))}
      ${ruled && line("Ruled on", ruled.map(card))}
    </li>`;
}

const Step = ({ at, kind, text, rule, source, undone }) => html`
  <span class="quiet">${new Date(at).toLocaleTimeString()}</span>
  <span class=${`kind ${kind}`}>${capital(kind === "keyed" && source !== "screen" ? source : kind)}</span>
  <span class="text">${text}${rule && html` <span class="rule">${rule}</span>`}${undone && " (taken back)"}</span>`;

// `at` is a place among all the steps, so that it stays put when the camera's reads are left out.
export function Replay({ steps: all, at, go }) {
  const [withReads, setWithReads] = useState(true);
  const shown = [...all.keys()].filter((each) => withReads || all[each].kind !== "read");
  const place = Math.max(0, shown.findLastIndex((each) => each <= at));
  const step = all[shown[place]];
  const move = (to) => go(shown[Math.max(0, Math.min(shown.length - 1, to))]);
  const list = useRef();
  useLayoutEffect(() => {
    list.current.scrollTop = list.current.children[place].offsetTop - list.current.clientHeight / 2;
  }, [place, withReads]);
  useLayoutEffect(() => {
    function onKey({ key, target }) {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (by && !target.matches("textarea, input:not([type=checkbox])")) move(place + by);
    }
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  });
  // Every zone of the hand is always drawn, so that the seats stay put from step to step.
  const zones = [...new Set(all.flatMap((each) => Object.keys(each.zones)))].sort(inOrder);

  return html`
    <div id="replay">
      <section aria-label="The table at this step">
        <div class="marks" id="controls">
          <button id="back" onClick=${() => move(place - 1)}>‹ Back</button>
          <button id="forward" class="primary" onClick=${() => move(place + 1)}>Next ›</button>
          <input id="place" type="range" min="0" max=${shown.length - 1} value=${place} aria-label="Step" onInput=${({ target }) => move(Number(target.value))} />
          <span id="count">${place + 1} of ${shown.length}</span>
        </div>
        <div id="step" aria-live="polite"><${Step} ...${step} /></div>
        <ul id="zones">${zones.map((zone) => html`<${Zone} zone=${zone} known=${step.zones[zone]} current=${zone === step.zone} />`)}</ul>
      </section>
      <section aria-label="Steps">
        ${all.some(({ kind }) => kind === "read") && html`
          <label class="tick"><input id="with-reads" type="checkbox" checked=${withReads} onChange=${() => setWithReads(!withReads)} /> Include the camera's reads</label>`}
        <ol id="steps" ref=${list}>
          ${shown.map((each, row) => html`<li><button aria-current=${row === place ? "step" : null} onClick=${() => go(each)}><${Step} ...${all[each]} /></button></li>`)}
        </ol>
      </section>
    </div>`;
}
