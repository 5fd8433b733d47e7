// A structure as a table, for checking it and for moving the clock within it.
import { classes, html } from "/static/shared/ui.js";
import { amountsText, lengthText } from "./clock-face.js";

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
            <td><span class="colour-up">${level.colour_up}</span> <span class="quiet">${[level.note, level.smallest_chip && `smallest chip ${level.smallest_chip}`].filter(Boolean).join(" · ")}</span></td>
          </tr>`)}
      </tbody>
    </table>
  </div>`;
