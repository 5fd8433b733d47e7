// The header's left side: the game and its stakes, the rotation, and which hand this is.
import { gameAndStakes, handSummary } from "../../shared/table.js";
import { html } from "../../shared/ui.js";
import { openGames } from "../dialogs/games.js";
import { table } from "../table.js";

function rotationInWords({ rotation, title, hands_left: left, next_title: chosen }) {
  const next = chosen ?? rotation[(rotation.indexOf(title) + 1) % rotation.length];
  const hands = left && (left === 1 ? "Last hand" : `${left} hands left`);
  return [hands, next && `next: ${next}`].filter(Boolean).join(" · ");
}

export function Facts({ state }) {
  if (!state) return null;
  const game = gameAndStakes(state);
  return html`
    <button id="game" class=${state.rotation.length ? "rotation" : null} aria-label="Change the game" aria-description=${game}
      aria-keyshortcuts="G" disabled=${!table.mayDeal} onClick=${openGames}>${game}</button>
    <div id="about">
      <div><strong id="rotation">${rotationInWords(state)}</strong><span id="table-name">${state.name}</span></div>
      <div id="summary">${handSummary(state)}</div>
    </div>`;
}
