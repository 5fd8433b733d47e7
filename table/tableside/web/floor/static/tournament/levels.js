// A structure as a table, for checking it and for moving the clock within it.
import { classes, html } from "/static/shared/ui.js";
import { amountsText, lengthText } from "./clock-face.js";

// The smallest chip is named only where it changes.
function chipNote(levels, place) {
  const [chip, before] = [levels[place], levels.slice(0, place).findLast((each) => !each.is_break)].map((each) => each?.smallest_chip);
  return chip && chip !== before && `smallest chip ${chip}`;
}

// With `onGo`, each row's name is a key that moves the clock there.
export const Levels = ({ levels, current, onGo }) => html`
  <div class="scrolls" tabindex="0" role="region" aria-label="The structure">
    <table id="levels">
      <thead><tr><th>Level</th><th>Stakes</th><th>Length</th><th>Notes</th></tr></thead>
      <tbody>
        ${levels.map((level, place) => html`
          <tr class=${classes(level.is_break && "break", place < current && "past")} aria-current=${place === current ? "step" : null}>
            <td>${onGo ? html`<button aria-label=${`Go to ${level.name}`} onClick=${() => onGo(place)}>${level.name}</button>` : level.name}</td>
            <td>${level.stakes.map((each) => html`<div><span class="quiet">${each.games || level.game}</span> ${amountsText(each)}</div>`)}</td>
            <td>${lengthText(level.seconds)}</td>
            <td><span class="colour-up">${level.colour_up}</span> <span class="quiet">${[level.note, chipNote(levels, place)].filter(Boolean).join(" · ")}</span></td>
          </tr>`)}
      </tbody>
    </table>
  </div>`;
