// Enrolling chips while the table runs: lay a stack on a reader, and type its value.
import { byId, post } from "../shared/page.js";
import { html, render, useState } from "../shared/ui.js";
import { FileKey } from "../shared/upload.js";
import { usePolling } from "./polling.js";

const tagCount = (count) => `${count} tag${count === 1 ? "" : "s"}`;

function Stack({ seat, tags, values, unknown, complete, steady, enrol }) {
  // The value stays, as the next stack is usually worth the same.
  const [value, setValue] = useState("");
  const known = values.map(([worth, count]) => `${count} of ${worth}`);
  const doubt = !complete ? "Not every tag can be read. Use a smaller stack." : !steady && "Reading …";
  function submit(event) {
    event.preventDefault();
    enrol({ seat, tags, value });
  }
  return html`
    <li class="box" data-seat=${seat} hidden=${!tags.length}>
      <span class="caption">Seat ${seat}</span>
      <strong class="count">${tagCount(tags.length)}</strong>
      <p class=${doubt ? "poor" : "quiet"}>${doubt || [unknown > 0 && `${unknown} not enrolled`, ...known].filter(Boolean).join(", ")}</p>
      <form class="marks" onSubmit=${submit}>
        <input aria-label=${`Value of each chip at seat ${seat}`} placeholder="Value" inputmode="decimal" required maxlength="40" size="8"
          value=${value} onInput=${({ target }) => setValue(target.value)} />
        <button class="primary" disabled=${Boolean(doubt)}>Enrol ${tags.length}</button>
        ${tags.length === 1 && html`<button type="button" disabled=${Boolean(doubt)} onClick=${() => enrol({ seat, tags, value: "button" })}>It is the button</button>`}
      </form>
    </li>`;
}

function EnrolChips() {
  const { answer, fault } = usePolling("/api/panel/chips");
  const [replace, setReplace] = useState(false);
  const [done, setDone] = useState("");
  if (!answer) return html`<p role="status">${fault}</p>`;
  const { panel, totals, file } = answer;
  const stacks = fault ? [] : answer.stacks;
  const stackAt = (seat) => stacks.find((stack) => stack.seat === seat) ?? { seat, tags: [], values: [] };
  async function enrol(request) {
    const reply = await post("/api/panel/chips", { ...request, replace });
    setDone(reply?.done ?? "");
    if (reply) setReplace(false);
  }
  return html`
    <h1>Enrol chips</h1>
    <p>Lay a stack of one value on any reader. Check the count against the stack, then type the value of one chip.</p>
    <p class=${panel?.ok && !fault ? "quiet" : "poor"}>
      ${fault ?? panel?.text} ${panel?.virtual && html`<a class="key" href="/panel" target="_blank">Open the virtual panel</a>`}
    </p>
    <ul id="stacks">
      ${Object.keys(panel?.readers ?? {}).map((seat) => html`<${Stack} key=${seat} ...${stackAt(Number(seat))} enrol=${enrol} />`)}
      ${!stacks.length && html`<li class="box quiet">No tag is on a reader.</li>`}
    </ul>
    <label class="tick"><input type="checkbox" checked=${replace} onChange=${({ target }) => setReplace(target.checked)} /> Replace earlier values</label>
    <p id="done" class="good" role="status">${done}</p>
    <h2>The chip list, ${file}</h2>
    <table id="totals">
      <thead><tr><th>Value</th><th>Tags</th></tr></thead>
      <tbody>${totals.map(([worth, count]) => html`<tr><td>${worth}</td><td>${count.toLocaleString()}</td></tr>`)}</tbody>
    </table>
    <p class="marks">
      <${FileKey} label="Add a list from a file" accept=".csv,.tsv,.txt" onFile=${(content) => enrol({ file: content })} />
      <a class="key" href="/panel/chips.csv" download>Save a copy</a>
    </p>`;
}

render(html`<${EnrolChips} />`, byId("chips"));
