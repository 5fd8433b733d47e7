// Recording a number of hands into a file that `tableside replay` plays.
import { post } from "../shared/page.js";
import { html, useState } from "../shared/ui.js";
import { Step, useInView, usePolling } from "./parts.js";

const PATH = "/api/setup/recording";
const POLL_MS = 2000;

export function RecordingSection() {
  const [status, setStatus] = useState({ on: false, recorded: 0 });
  usePolling(PATH, POLL_MS, useInView("recording"), setStatus);

  async function submit(event) {
    event.preventDefault();
    const typed = event.target.elements.hands?.value.trim();
    const reply = await post(PATH, status.on ? { on: false } : { on: true, hands: Number(typed) });
    if (reply) setStatus(reply);
  }

  const count = `${status.recorded} of ${status.hands} hands`;
  return html`
    <${Step} id="recording" title="Record hands for a fault report">
      <p class="hint">
        The file holds what the camera reported and what the table decided, from the hand in play onwards.
        It has no pictures, and no card that a player only peeked at. <code>tableside replay</code> plays it.
      </p>
      <form class="choice" onSubmit=${submit}>
        ${!status.on && html`<label class="short">Hands <input name="hands" inputmode="numeric" defaultValue="10" required /></label>`}
        <button>${status.on ? "Stop recording" : "Start recording"}</button>
        ${status.hands > 0 && html`<a class="key" href="/setup/recording.jsonl" download>Download the file</a>`}
      </form>
      <p role="status">${status.on ? `Recording: ${count} so far.` : status.hands > 0 && `Recorded ${count}.`}</p>
    <//>`;
}
