// A ruling on one photograph: the camera's picture, or a file.
import { Cards } from "../shared/card.js";
import { Dialog } from "../shared/dialog.js";
import { notify } from "../shared/page.js";
import { html, useRef, useState } from "../shared/ui.js";

const MOST_MEGABYTES = 32;

function Ruling({ ruling, onClose }) {
  const { answer, rule, sure, doubts, hands, board, picture } = ruling;
  const groups = [...Object.entries(hands).map(([seat, cards]) => [`Seat ${seat}`, cards]), ...(board.length ? [["Board", board]] : [])];
  return html`
    <${Dialog} id="photo-ruling" title="This photograph" onClose=${onClose}>
      <p class="lead ${sure ? "good" : "poor"}">${answer ? `${sure ? "" : "Not sure. "}${answer}` : "No ruling can be given."} <span class="rule">${rule}</span></p>
      ${doubts.map((text) => html`<p class="poor">${text}</p>`)}
      <img src=${picture} alt="The photograph, with its cards grouped into hands" />
      <div class="groups">${groups.map(([name, cards]) => html`<div><span class="caption">${name}</span><${Cards} cards=${cards} /></div>`)}</div>
    <//>`;
}

export function PhotoKeys({ saved, game, house }) {
  const [ruling, setRuling] = useState(null);
  const [busy, setBusy] = useState(false);
  const chooser = useRef();

  // With no `file`, the table takes its camera's picture.
  async function ruleOn(file) {
    if (file?.size > MOST_MEGABYTES * 2 ** 20) return notify(`That file is over ${MOST_MEGABYTES} MB. Save it as a JPEG.`);
    setBusy(true);
    const query = new URLSearchParams({ game, house, from: file ? "file" : "camera" });
    const options = { method: "POST", body: file, headers: { "Content-Type": "application/octet-stream" } };
    const reply = await fetch(`/api/setup/photo?${query}`, options).then((response) => response.json()).catch(() => ({ error: "There was no answer. Check the connection." }));
    setBusy(false);
    if (reply.error) notify(reply.error);
    else setRuling(reply);
  }

  const onChange = async ({ target }) => {
    if (target.files.length) await ruleOn(target.files[0]);
    target.value = "";
  };
  return html`
    <p class="hint">Or try it on one picture: it groups the cards into hands and a board, and says who is first or who wins.</p>
    <div class="marks">
      ${saved.camera && html`<button id="photo-camera" disabled=${busy} onClick=${() => ruleOn()}>Rule on what the camera sees</button>`}
      <button id="photo-file" disabled=${busy} onClick=${() => chooser.current.click()}>Rule on a photograph …</button>
      <input ref=${chooser} type="file" accept="image/*,.heic,.heif" hidden onChange=${onChange} />
      <span role="status">${busy && "Reading the picture …"}</span>
    </div>
    ${ruling && html`<${Ruling} ruling=${ruling} onClose=${() => setRuling(null)} />`}`;
}
