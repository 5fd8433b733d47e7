// Phones and tablets: the QR codes that pair them, and the PINs.
import { Dialog } from "../shared/dialog.js";
import { notify, post } from "../shared/page.js";
import { html, useState } from "../shared/ui.js";
import { Step, usePolling } from "./parts.js";

const POLL_MS = 700;
const DEVICES = {
  camera: { title: "Use a phone as the camera", device: "phone", last: "Allow the camera. Then fix the phone above the table, looking down.", joined: "The phone is paired." },
  dealer: { title: "Add a dealer's tablet", device: "tablet", last: "It opens the dealer's screen, and stays signed in.", joined: "The tablet has joined." },
  view: { title: "Add a screen that only watches", device: "screen", last: "It opens the dealer's screen, without its keys.", joined: "The screen has joined." },
};
const ROLES = [["floor", "Floor's PIN", 6], ["dealer", "Dealer's PIN", 4], ["view", "PIN to watch only", 4]];

function CodeDialog({ purpose, code, onRenew, onClose, onPaired }) {
  const { title, device, last } = DEVICES[purpose];
  const [place, setPlace] = useState(0);
  const [latest, setLatest] = useState({ waiting_for: purpose });
  usePolling("/api/devices", POLL_MS, true, (devices) => (devices.devices_paired > code.devices_paired ? onPaired(devices) : setLatest(devices)));
  const { url, qr } = code.links[place];
  return html`
    <${Dialog} id="pairing" title=${title} onClose=${onClose}>
      <div class="pairing">
        ${latest.waiting_for === purpose
          ? html`<img id="qr" src=${qr} alt="A QR code for the address beside it" />`
          : html`<div class="expired"><p>This code is no longer good.</p><button class="primary" onClick=${onRenew}>Show a new code</button></div>`}
        <div>
          <ol>
            <li>Put the ${device} on the same Wi-Fi as the table's computer, and scan the code with its camera.</li>
            <li>If its browser warns that the connection is not private, choose <b>Advanced</b> or <b>Show Details</b>, and go on. It warns of a certificate that the table made itself.</li>
            <li>${last}</li>
          </ol>
          <p class="hint">The code works once, and for ${code.seconds / 60} minutes.</p>
          <details>
            <summary>If the page does not open</summary>
            <p class="hint">Allow Tableside through this computer's firewall. Guest Wi-Fi often keeps devices apart; a phone's hotspot does not.</p>
            <p id="pairing-link" class="code">${url}</p>
            ${code.links.length > 1 && html`<button onClick=${() => setPlace((place + 1) % code.links.length)}>Try this computer's next address</button>`}
            <p class="hint">The certificate's SHA-256 fingerprint is <span class="code">${latest.fingerprint}</span></p>
          </details>
        </div>
      </div>
    <//>`;
}

// A key that shows a QR code until a device has used it.
export function PairingKey({ purpose, primary, disabled, setDevices, onPaired, children }) {
  const [code, setCode] = useState(null);
  const show = async () => setCode(await post("/api/devices/code", { for: purpose }));
  const close = async () => {
    setCode(null);
    const devices = await post("/api/devices/cancel-code", {});
    if (devices) setDevices(devices);
  };
  const paired = (devices) => {
    setCode(null);
    setDevices(devices);
    notify(DEVICES[purpose].joined);
    onPaired?.();
  };
  return html`
    <button class=${primary ? "primary" : null} disabled=${disabled} onClick=${show}>${children}</button>
    ${code && html`<${CodeDialog} key=${code.links[0].url} purpose=${purpose} code=${code} onRenew=${show} onClose=${close} onPaired=${paired} />`}`;
}

function PinForm({ devices, change }) {
  const [busy, setBusy] = useState(false);

  async function submit(event) {
    event.preventDefault();
    const typed = [...new FormData(event.target)].map(([role, pin]) => [role, pin.trim()]).filter(([, pin]) => pin);
    if (!typed.length) return notify("Type a PIN first.");
    setBusy(true);
    if (await change("pins", Object.fromEntries(typed), "The PINs are set. This screen stays signed in as the floor.")) event.target.reset();
    setBusy(false);
  }

  // They show as they are typed, as a slip in the floor's PIN would shut the floor out.
  return html`
    <form id="pins" class="fields narrow" onSubmit=${submit}>
      ${ROLES.map(([role, label, digits]) => html`
        <label>${label}
          <input name=${role} inputmode="numeric" autocomplete="off" maxlength="12" placeholder=${devices.pins.includes(role) ? "set; type to change" : `${digits} digits or more`} />
        </label>`)}
      <button disabled=${busy}>Set the PINs</button>
    </form>`;
}

export function DevicesSection({ devices, setDevices }) {
  async function change(what, body, news) {
    const reply = await post(`/api/devices/${what}`, body);
    if (reply) {
      setDevices(reply);
      notify(news);
    }
    return reply;
  }

  const has = (role) => devices.pins.includes(role);
  return html`
    <${Step} id="devices" title="Tablets and PINs">
      <p class="hint">
        A tablet can join once the floor and the dealer each have a PIN. From then on, every screen signs in.
        ${!devices.is_this_computer && " PINs are set at the table's own computer."}
      </p>
      ${devices.is_this_computer && html`<${PinForm} devices=${devices} change=${change} />`}
      <div class="marks">
        <${PairingKey} purpose="dealer" disabled=${!has("dealer")} setDevices=${setDevices}>Add a dealer's tablet<//>
        ${has("view") && html`<${PairingKey} purpose="view" setDevices=${setDevices}>Add a screen that only watches<//>`}
        ${devices.has_phone && html`<button onClick=${() => change("forget-phone", {}, "The phone can no longer send pictures.")}>Unpair the phone</button>`}
        ${devices.urls.length > 0 && devices.is_this_computer && html`
          <button onClick=${() => change("close-network", {}, "The table no longer listens for phones and tablets.")}>Close to the network</button>`}
      </div>
      ${devices.urls.length > 0 && html`<p class="hint">Phones and tablets reach this table at ${devices.urls[0]}.</p>`}
    <//>`;
}
