// The demo's recording, with the key that pauses it.
import { keepFresh, post } from "../../shared/page.js";
import { html, useEffect, useRef, useState } from "../../shared/ui.js";

const FRAME_MS = 50;

export function Recording({ demo, caption }) {
  const frame = useRef();
  useEffect(() => keepFresh(frame.current, "/demo/frame.jpg", FRAME_MS), []);
  // Pausing is no event at the table, so the answer comes before the stream's next state does.
  const [answer, setAnswer] = useState(null);
  const { paused, ended } = (answer?.after === demo ? answer?.demo : demo) ?? {};
  const toggle = async () => setAnswer({ after: demo, demo: (await post("/api/demo", { paused: !paused }))?.demo ?? demo });
  return html`
    <figure id="video">
      <img id="frame" ref=${frame} alt="The recording, with the cards that were read marked on it" />
      <figcaption>
        <button id="pause" onClick=${toggle}>${ended ? "Play again" : paused ? "Play" : "Pause"}</button>
        <span>${caption}</span>
      </figcaption>
    </figure>`;
}
