// Choosing the camera and the key panel.
import { get, post } from "../shared/page.js";
import { html, useEffect, useState } from "../shared/ui.js";
import { PairingKey } from "./devices.js";
import { Step } from "./parts.js";

const TYPED = "typed";
const PHONE = "phone";

// A menu of `choices`, which are [value, label], and a field for typing another.
function Chooser({ id, label, inUse, choices, other, use, disabled, onUse }) {
  const [picked, setPicked] = useState(null);
  const [busy, setBusy] = useState(false);
  const known = choices.some(([value]) => value === (inUse ?? ""));
  const all = [...choices, ...(known ? [] : [[inUse, inUse]]), [TYPED, other.choice]];
  const choice = picked ?? inUse ?? "";

  async function submit(event) {
    event.preventDefault();
    setBusy(true);
    if (await onUse(choice === TYPED ? event.target.elements.typed.value.trim() : choice)) setPicked(null);
    setBusy(false);
  }

  // The page is given a stream's address without its password, so it must not send that back.
  const changed = choice !== (inUse ?? "");
  return html`
    <form id=${id} class="choice" onSubmit=${submit}>
      <label>${label}
        <select value=${choice} disabled=${disabled} onChange=${({ target }) => setPicked(target.value)}>
          ${all.map(([value, text]) => html`<option value=${value}>${text}</option>`)}
        </select>
      </label>
      ${choice === TYPED && html`
        <label>${other.label} <input name="typed" required autocomplete="off" spellcheck=${false} placeholder=${other.example} /></label>`}
      ${changed && html`<button class="primary" disabled=${busy}>${busy ? "Trying it …" : use}</button>`}
    </form>`;
}

export function CameraStep({ saved, state, devices, setDevices, saveNow, reload }) {
  const [cameras, setCameras] = useState([]);
  useEffect(() => void get("/api/setup/cameras").then((found) => setCameras(found ?? [])), []);
  const fault = state?.camera_status?.fault;
  const choices = [
    ["", "None: cards are tapped in"],
    ...(devices?.has_phone || saved.camera === PHONE ? [[PHONE, "The paired phone"]] : []),
    ...cameras.map(({ source, name }) => [source, `${name} (${source})`]),
  ];
  const other = { choice: "A stream or a video file …", label: "Stream address, or video file", example: "rtsp://…" };
  const fixed = saved.is_demo || !saved.file;
  const onPaired = async () => {
    await reload();
    document.getElementById("card-check")?.scrollIntoView({ block: "nearest" });
  };
  return html`
    <${Step} id="camera-step" number="1" title="Choose a camera" done=${saved.camera && state && !fault}>
      <div class="choice">
        ${devices && !fixed && html`
          <${PairingKey} purpose="camera" primary=${!saved.camera} setDevices=${setDevices} onPaired=${onPaired}>
            ${devices.has_phone ? "Pair a phone again" : "Use a phone"}
          <//>`}
        <${Chooser} id="camera" label=${devices && !fixed ? "Or another camera" : "Camera"} inUse=${saved.camera} choices=${choices} other=${other}
          use="Use this camera" disabled=${fixed} onUse=${(source) => saveNow({ camera: source ? { source } : null })} />
      </div>
      <p id="camera-fault" class="poor" role="status">${fault}</p>
      ${state?.camera_status?.ended && html`<button onClick=${() => post("/api/setup/play-again", {})}>Play the recording again</button>`}
    <//>`;
}

export function PanelSection({ saved, state, saveNow }) {
  const choices = [
    ["", "None"],
    ["auto", "Find it by itself"],
    ...saved.ports.map(({ device, description }) => [device, `${description} (${device})`]),
    ["virtual", "A virtual panel, on a screen"],
  ];
  const other = { choice: "Another port …", label: "Serial port", example: "/dev/ttyACM0 or COM3" };
  return html`
    <${Step} id="panel-section" title="Key panel">
      <${Chooser} id="port" label="Key panel" inUse=${saved.port} choices=${choices} other=${other}
        use="Use this panel" disabled=${!saved.file} onUse=${(port) => saveNow({ panel: port ? { port } : null })} />
      <p role="status">${state?.panel?.text}</p>
      <div class="marks">
        ${state?.panel?.virtual && html`<a class="key" href="/panel">Open the virtual panel</a>`}
        ${state?.panel && html`<a class="key" href="/panel/chips">Enrol chips</a>`}
      </div>
    <//>`;
}
