// The set-up page: its steps in order, and saving what was changed in them.
import { byId, get, notify, post } from "../shared/page.js";
import { useTable } from "../shared/table.js";
import { html, render, useEffect, useState } from "../shared/ui.js";
import { CardCheckStep } from "./card-check.js";
import { DevicesSection } from "./devices.js";
import { CameraStep, PanelSection } from "./equipment.js";
import { formChanges, formValues, GameStep } from "./form.js";
import { Step } from "./parts.js";
import { PhotoKeys } from "./photo.js";
import { RecordingSection } from "./recording.js";
import { SeatsStep, withinSeats } from "./seats.js";
import { TeachingSection } from "./teaching.js";

const inOrder = (zones) => JSON.stringify(Object.entries(zones).sort());

// The settings as `saved`, and what has been changed on this page since.
function useDraft(first) {
  const [saved, setSaved] = useState(first);
  const [edits, setEdits] = useState({});
  // `version` is that of the saved zones which these were drawn over.
  const [drawn, setDrawn] = useState(null);
  const values = formValues(saved, edits);
  const zones = withinSeats(drawn?.zones ?? saved.zones, Number(values.seats));
  const changes = { ...formChanges(saved, values), ...(inOrder(zones) !== inOrder(saved.zones) && { zones }) };

  async function reload() {
    const reply = await get("/api/setup");
    if (reply) setSaved(reply);
    return reply;
  }

  async function saveNow(changed) {
    const reply = await post(`/api/setup?zones_version=${drawn?.version ?? saved.zones_version}`, changed);
    if (reply) {
      setSaved(reply);
      const when = reply.waits ? "The hand in play goes on as it was, and the change is for the next." : "The table is using it now.";
      notify(`Saved. ${changed.camera && Object.keys(reply.zones).length ? "Check that the zones fit this camera's picture." : when}`);
    }
    return reply;
  }

  async function save() {
    // Zones that have followed a bump are not in the file yet, though the page has not changed them.
    const reply = await saveNow({ ...changes, ...(saved.zones_moved && { zones }) });
    if (reply) {
      setEdits((now) => (now === edits ? {} : now));
      setDrawn((now) => (now === drawn ? null : now));
    } else if (changes.zones) {
      // Having been told that the zones have changed, the user may save over them.
      const version = (await reload())?.zones_version;
      if (version) setDrawn({ zones, version });
    }
    return reply;
  }

  return {
    saved, edits, values, zones, reload, saveNow, save,
    unsaved: Boolean(saved.file) && Object.keys(changes).length > 0,
    edit: (name, value) => setEdits((before) => ({ ...before, [name]: value })),
    setZones: (changed) => setDrawn((before) => ({ zones: changed, version: before?.version ?? saved.zones_version })),
  };
}

function Footer({ saved, unsaved, save }) {
  const [busy, setBusy] = useState(false);
  useEffect(() => void (window.onbeforeunload = unsaved ? (event) => event.preventDefault() : null), [unsaved]);

  async function saveOnce() {
    setBusy(true);
    return save().finally(() => setBusy(false));
  }

  async function startDealing() {
    if (unsaved && !(await saveOnce())) return;
    window.onbeforeunload = null;
    location.assign("/");
  }

  return html`
    <footer class="marks">
      <span id="unsaved" class="poor" role="status">${unsaved && "Not saved yet"}</span>
      ${saved.file ? html`<button id="save" disabled=${busy} onClick=${saveOnce}>Save</button>` : html`<span>This demo's settings cannot be changed.</span>`}
      <button id="start" class=${saved.camera ? "primary" : null} disabled=${busy} onClick=${startDealing}>Start dealing</button>
    </footer>`;
}

function SetUp({ first, firstDevices }) {
  const { state, lead } = useTable();
  const draft = useDraft(first);
  const [devices, setDevices] = useState(firstDevices);
  const { saved, values, reload } = draft;
  const camera = state?.camera_status;
  const warning = lead.kind === "offline" ? `No connection. ${lead.why}` : camera?.bumped;
  useEffect(() => render(warning ? html`<p>${warning}</p>` : null, byId("warning")), [warning]);
  useEffect(() => void (state && (byId("table-name").textContent = state.name)), [state?.name]);
  // The zones in use change when the camera is bumped, and when seats are found.
  useEffect(() => void ((camera?.bumped || camera?.seats !== undefined) && reload()), [camera?.bumped, camera?.seats]);

  const all = { ...draft, state, devices, setDevices };
  return html`
    <h1>Set up this table</h1>
    <${CameraStep} ...${all} />
    <${CardCheckStep} key="cards of ${saved.camera}" ...${all} />
    <${GameStep} ...${all} />
    <${SeatsStep} ...${all} />
    <${Step} id="dealing" number="5" title="Deal">
      <p class="hint">Clear the table, tap <b>Start dealing</b>, and deal a hand. The dealer's screen says who is first, and why.</p>
      ${saved.has_tools && html`<${PhotoKeys} saved=${saved} game=${saved.games[values.game].kinds.includes("rotation") ? state?.game : values.game} house=${values.house} />`}
    <//>
    <p class="caption more">When you need them</p>
    ${devices && html`<${DevicesSection} ...${all} />`}
    <${PanelSection} ...${all} />
    ${saved.camera && html`<${TeachingSection} key=${saved.camera} ...${all} />`}
    ${saved.has_tools && html`<${RecordingSection} />`}
    <${Footer} ...${all} />`;
}

const first = await get("/api/setup");
const firstDevices = first?.has_devices ? await get("/api/devices") : null;
if (first) render(html`<${SetUp} first=${first} firstDevices=${firstDevices} />`, document.querySelector("main"));
