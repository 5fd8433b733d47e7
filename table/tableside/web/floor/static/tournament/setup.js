// The form that sets up a tournament, or changes its structure and its tables.
import { newId, post } from "/static/shared/page.js";
import { html, useState } from "/static/shared/ui.js";
import { inOrder } from "../shared/words.js";
import { StructureField } from "./structure-field.js";

// `stored` is the tournament being changed, as the hub has it.
export function Setup({ stored, room: { tables, tournaments }, samples, onDone, onCancel }) {
  const [id] = useState(stored?.id ?? newId);
  const [text, setText] = useState(stored?.structure ?? "");
  const [structure, setStructure] = useState(null);
  const [typed, setTyped] = useState({ title: stored?.title, starting_stack: stored?.starting_stack });
  const [ticked, setTicked] = useState(stored?.tables);

  const elsewhere = (table) => Object.entries(tournaments).find(([other, each]) => other !== id && table in each.tables)?.[1].title;
  const nameOf = (table) => tables[table]?.name ?? table;
  const ids = [...new Set([...Object.keys(tables), ...(stored?.tables ?? [])])].sort((a, b) => inOrder(nameOf(a), nameOf(b)));
  const free = ids.filter((table) => !elsewhere(table) && tables[table]?.state !== "closed");
  const chosen = ticked ?? (ids.length === 1 ? free : []);
  // What the sheet says fills a field until the director types in it.
  const value = (name) => typed[name] ?? structure?.[name] ?? "";
  const field = (name) => ({ name, value: value(name), autocomplete: "off", onInput: ({ target }) => setTyped({ ...typed, [name]: target.value }) });

  async function save(event) {
    event.preventDefault();
    const order = { id, structure: text, tables: chosen, title: value("title").trim() || null, starting_stack: value("starting_stack") };
    if (await post("/api/floor/tournament", order)) onDone(id);
  }

  return html`
    <form id="setup" onSubmit=${save}>
      <h1>${stored ? `Change ${stored.title}` : "New tournament"}</h1>
      <h2>The structure</h2>
      <${StructureField} text=${text} setText=${setText} samples=${samples} onRead=${setStructure} />
      <div class="fields">
        <label>Name <input maxlength="80" ...${field("title")} /></label>
        <label>Starting stack <input inputmode="decimal" ...${field("starting_stack")} /></label>
      </div>
      <div class="bar">
        <h2>Its tables</h2>
        ${ids.length > 1 && html`<button type="button" onClick=${() => setTicked(chosen.length < free.length ? free : [])}>${chosen.length < free.length ? "Choose all" : "Choose none"}</button>`}
      </div>
      <p class="quiet">Once you save, these tables play the clock's level from their next hand. A clock can also run with no table.</p>
      <ul id="choices">
        ${ids.map((table) => html`
          <li key=${table}><label class="tick">
            <input type="checkbox" checked=${chosen.includes(table)} disabled=${Boolean(elsewhere(table))}
              onChange=${({ target }) => setTicked(target.checked ? [...chosen, table] : chosen.filter((each) => each !== table))} />
            <span>${nameOf(table)} <small class="quiet">${elsewhere(table) ? `in ${elsewhere(table)}` : tables[table]?.game}</small></span>
          </label></li>`)}
      </ul>
      <p class="marks">
        <button class="primary" disabled=${!structure}>Save the tournament</button>
        ${onCancel && html`<button type="button" onClick=${onCancel}>Cancel</button>`}
      </p>
    </form>`;
}
