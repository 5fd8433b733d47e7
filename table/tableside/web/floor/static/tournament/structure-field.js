// Where the director loads, pastes or corrects a structure, and sees at once how it was read.
import { post } from "/static/shared/page.js";
import { html, useEffect, useRef, useState } from "/static/shared/ui.js";
import { FileKey } from "/static/shared/upload.js";
import { Levels } from "./levels.js";

const TYPING_MS = 300;
const EXAMPLE = "Level\tBlinds\tAnte\tMinutes\n1\t100/200\t200\t20\n2\t200/400\t400\t20\nBreak\t\t\t10\n3\t500/1K\t1K\t20";

// `onRead` gets the structure that the text gives, or null while it gives none.
export function StructureField({ text, setText, samples, onRead }) {
  const [{ structure, fault }, setReading] = useState({});
  const [sheets, setSheets] = useState([]);
  const latest = useRef();
  latest.current = text;
  useEffect(() => {
    onRead(null);
    const timer = setTimeout(async () => {
      const reading = (text.trim() && (await post("/api/floor/structure", { text }))) || {};
      if (latest.current !== text) return;
      setReading(reading);
      onRead(reading.structure);
    }, TYPING_MS);
    return () => clearTimeout(timer);
  }, [text]);

  async function load(file) {
    const loaded = await post("/api/floor/structure", { file });
    if (!loaded) return;
    setSheets(loaded.sheets);
    setText(loaded.text);
  }
  const textKey = (label, own) => html`<button type="button" aria-pressed=${own === text} onClick=${() => setText(own)}>${label}</button>`;

  return html`
    <div class="marks">
      <${FileKey} label="Load a spreadsheet" accept=".xlsx,.xlsm,.csv,.tsv,.txt" onFile=${load} />
      <span class="quiet">or paste its cells below, or start from a sample:</span>
      ${samples.map(([title, sample]) => textKey(title, sample))}
    </div>
    ${sheets.length > 1 && html`<div class="marks" id="sheets"><span class="quiet">Its sheets:</span>${sheets.map((sheet) => textKey(sheet.name, sheet.text))}</div>`}
    <div id="structure">
      <textarea id="sheet" aria-label="The structure's cells" placeholder=${EXAMPLE} wrap="off" spellcheck=${false} value=${text} onInput=${({ target }) => setText(target.value)}></textarea>
      <div id="preview">
        <div role="status">
          ${fault && html`<p id="fault">${fault}</p>`}
          ${structure?.remarks.map((remark) => html`<p class="poor">${remark}</p>`)}
          ${!fault && !structure && html`<p class="quiet">The levels appear here as Tableside reads them. Check them before you save.</p>`}
        </div>
        ${structure && html`<${Levels} levels=${structure.levels} />`}
      </div>
    </div>`;
}
