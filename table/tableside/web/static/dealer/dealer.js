// The dealer's page: the prompt on top, the table in the middle, and the keys at the thumbs.
import { stayAwake } from "../shared/page.js";
import { Prompt } from "../shared/prompt.js";
import { useTable } from "../shared/table.js";
import { html, render, useEffect, useLayoutEffect } from "../shared/ui.js";
import { Felt } from "./felt/felt.js";
import "./keyboard.js";
import { ActionBar } from "./parts/action-bar.js";
import { Controls } from "./parts/controls.js";
import { Facts } from "./parts/facts.js";
import { PanelStrip } from "./parts/panel-strip.js";
import { Recording } from "./parts/recording.js";
import { Warnings } from "./parts/warnings.js";
import { useTapGuard } from "./slips.js";
import { announce } from "./speech.js";
import { closeDialog, table, useOpenDialog } from "./table.js";

const main = document.querySelector("main");

function OpenDialog({ state }) {
  const dialog = useOpenDialog();
  useLayoutEffect(() => {
    if (!state) closeDialog();
  }, [state]);
  return state && dialog && html`<${dialog.Kind} key=${dialog.key} state=${state} ...${dialog.props} />`;
}

function DealerPage() {
  const { state, lead, vouch } = useTable();
  table.state = state;
  useTapGuard(state?.turn);
  useLayoutEffect(() => render(html`<${Facts} state=${state} />`, document.getElementById("facts")));
  useEffect(() => announce(lead, state?.turn));
  return html`
    <${Warnings} state=${state} lead=${lead} />
    <${Prompt} state=${state} lead=${lead} />
    ${main.dataset.caption && html`<${Recording} demo=${state?.demo} caption=${main.dataset.caption} />`}
    <${PanelStrip} panel=${state?.panel} />
    <${Felt} state=${state} lead=${lead} />
    <${ActionBar} state=${state} lead=${lead} vouch=${vouch} />
    <${Controls} state=${state} />
    <${OpenDialog} state=${state} />`;
}

render(html`<${DealerPage} />`, main);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
