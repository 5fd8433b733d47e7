// The strip that shows the key panel: what is being keyed, what its readers doubt, and its health.
import { post } from "../../shared/page.js";
import { classes, html } from "../../shared/ui.js";
import { table } from "../table.js";

const Parts = ({ ok, text, entry, proposal, warnings, virtual, demo }) => html`
  ${demo?.caption && html`<span class="panel-caption">${demo.caption}</span>`}
  ${proposal && html`<span class="panel-entry">${proposal}.</span>`}
  ${entry && html`<span class="panel-entry">${entry}</span>`}
  ${warnings.map((warning) => html`<span class="panel-warning">${warning}</span>`)}
  <span class=${classes("panel-health", !ok && "panel-fault")}>${text}</span>
  ${virtual && !demo?.playing && html`<a href="/panel" target="_blank">Open the virtual panel</a>`}
  ${demo && !demo.playing && table.mayDeal && html`<button onClick=${() => post("/api/panel/demo", {})}>Play the panel's hand</button>`}`;

export const PanelStrip = ({ panel }) => html`<div id="panel" role="status">${panel && html`<${Parts} ...${panel} />`}</div>`;
