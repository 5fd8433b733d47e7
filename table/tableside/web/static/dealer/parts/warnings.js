// The lines above the prompt: faults that play can go on through, an accident's remedy, and news that needs no answer.
import { html } from "../../shared/ui.js";

function faultsOf(state, lead) {
  const { fault, bumped } = state.camera_status ?? {};
  const blind = (state.camera === "stale" || fault) && !state.demo && lead.kind !== "no-picture";
  return [
    blind && `NO PICTURE: tap cards in. ${fault ?? ""}`,
    bumped !== fault && bumped,
    state.journal_set_aside && `A damaged journal was set aside as ${state.journal_set_aside}`,
    state.journal_missing && "The journal was missing, so a new one has been begun",
    state.hub?.connected === false && "The floor's screen is out of reach: call the floor by voice",
    state.notice,
    state.betting_dropped && "The keys do not match the cards, so the pot is not followed",
  ];
}

const newsOf = ({ next_stakes: next, camera_status: camera, keying_hint: hint }) => [
  next && `New stakes from the next hand${next.label ? `: ${next.label}` : ""}`,
  camera?.seats,
  hint,
];

function Lines({ state, lead }) {
  const lines = (texts, look) => texts.map((text) => text && !state.paused && html`<p class=${look}>${text}</p>`);
  return html`
    ${!state.recording && html`<p class="loud">NOT RECORDING. Play on, and tell the floor. <small>${state.recording_fault ?? "Check the disk."}</small></p>`}
    ${lines(faultsOf(state, lead))}
    ${lines([state.remedy && `${state.remedy.text} (${state.remedy.rule})`], "remedy")}
    ${lines(newsOf(state), "news")}`;
}

export const Warnings = ({ state, lead }) => html`<div id="warning" role="status">${state && html`<${Lines} state=${state} lead=${lead} />`}</div>`;
