// The director's page: it runs one tournament at a time, and sets up others.
import { html, useState } from "/static/shared/ui.js";
import { get, showPage, useFloor } from "../shared/frame.js";
import { Controls } from "./controls.js";
import { Setup } from "./setup.js";

showPage(({ samples }) => {
  const room = useFloor();
  const [wanted, setWanted] = useState(new URLSearchParams(location.search).get("id"));
  // Null while a clock is shown. In the form, it holds the tournament being changed, if any.
  const [form, setForm] = useState(null);
  if (!room.heard) return null;
  const ids = Object.keys(room.tournaments);
  const id = ids.includes(wanted) ? wanted : ids[0];

  function show(chosen) {
    history.replaceState(null, "", `?id=${chosen}`);
    setWanted(chosen);
    setForm(null);
    scrollTo(0, 0);
  }
  const change = () => get(`/api/floor/tournament?id=${id}`).then((stored) => stored && setForm({ stored }));

  if (form || !id) return html`<${Setup} stored=${form?.stored} room=${room} samples=${samples} onDone=${show} onCancel=${id && (() => setForm(null))} />`;
  return html`
    <div class="marks" id="tournaments">
      ${ids.length > 1 && ids.map((each) => html`<button aria-pressed=${each === id} onClick=${() => show(each)}>${room.tournaments[each].title}</button>`)}
      <button onClick=${() => setForm({})}>New tournament</button>
    </div>
    <${Controls} key=${id} id=${id} tournament=${room.tournaments[id]} tables=${room.tables} onChange=${change} />`;
});
