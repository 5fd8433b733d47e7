// The tournament clock for a screen on the wall. It needs no touch, and counts on without the hub.
import { byId, stayAwake } from "/static/shared/page.js";
import { capital, classes, html, render } from "/static/shared/ui.js";
import { useRoom } from "../shared/live-room.js";
import { lengthText, STATES, stakesText, timeText, useClock } from "./clock-face.js";

const LAST_MINUTE = 60;
const LONG_STAKES = 17; // characters

const Figure = ({ id, label, value, under }) => html`
  <div class="figure" id=${id}><dt class="caption">${label}</dt><dd><strong>${value ?? "–"}</strong> <span>${under}</span></dd></div>`;

function Stakes({ level: { stakes, game } }) {
  const long = stakes.some(({ amounts }) => amounts[0].text.length > LONG_STAKES || amounts.length > 2);
  return html`
    <div id="stakes" class=${classes(stakes.length > 1 && "mixed", long && "long")} style=${{ "--rows": stakes.length }}>
      ${stakes.map(({ games, amounts }) => html`
        <div>
          ${(games || game) && html`<h2>${capital(games || game)}</h2>`}
          ${amounts.map(({ label, text }) => html`<p><span class="caption">${label}</span> <strong>${text}</strong></p>`)}
        </div>`)}
    </div>`;
}

function Wall({ tournament, lost }) {
  const { level, left, next, nextBreak, toBreak } = useClock(tournament);
  const { title, state, players_left: players, entries, average_stack: average, average_big_blinds: blinds, chips_in_play: chips } = tournament;
  const ending = state === "running" && left !== null && left <= LAST_MINUTE && next;
  const time = left === null ? "Back soon" : timeText(left);
  const dealtNext = level.is_break ? next : level;
  return html`
    <div class=${classes("wall", level.is_break && "on-break", ending && "ending", state)}>
      <header>
        <h1>${title}</h1>
        <span id="wall-trouble" role="status">${lost !== null && "No connection. Counting on from the last known time."}</span>
        <time>${new Date().toLocaleTimeString([], { timeStyle: "short" })}</time>
      </header>
      <section id="face" aria-label="The clock">
        <p id="level"><strong>${level.name}</strong>${left !== null && STATES[state] && html` <span id="state">${STATES[state]}</span>`}</p>
        <p id="time" role="timer" class=${time.length > 5 ? "long" : null}>${time}</p>
        <div id="progress"><span style=${{ width: `${left === null ? 0 : Math.max(0, 100 * (1 - left / level.seconds))}%` }}></span></div>
        ${(level.colour_up || level.note) && html`<p id="announcement">${level.colour_up ?? level.note}</p>`}
        ${level.is_break && html`<p class="caption" id="after-break">Play resumes at ${next.name}</p>`}
        <${Stakes} level=${dealtNext} />
      </section>
      <dl>
        <${Figure} id="players" label="Players left" value=${players?.toLocaleString()} under=${entries && `of ${entries.toLocaleString()} entries`} />
        <${Figure} id="average" label="Average stack" value=${average} under=${blinds && `${blinds} big blinds`} />
        <${Figure} id="chips" label="Chips in play" value=${chips} />
        <${Figure} id="next-break" label=${`Next ${nextBreak?.name.toLowerCase().replace("end of", "stop: end of") ?? "break"}`}
          value=${toBreak === null ? null : timeText(toBreak)} under=${nextBreak && [lengthText(nextBreak.seconds), nextBreak.colour_up && "colour-up"].filter(Boolean).join(" · ")} />
      </dl>
      <footer id="next">
        <span class="caption">${next ? `Next: ${next.name}` : "The last level"}</span>
        ${next && html`<strong class=${next.stakes.length > 1 ? "mixed" : null}>${stakesText(next)}</strong><span class="quiet">${[lengthText(next.seconds), next.colour_up].filter(Boolean).join(" · ")}</span>`}
      </footer>
    </div>`;
}

// With no id, or once its tournament has ended, the wall shows one that is running, or the newest.
function Page() {
  const { tournaments, lost, heard } = useRoom();
  const all = Object.values(tournaments);
  const tournament = tournaments[new URLSearchParams(location.search).get("id")] ?? all.find(({ state }) => state === "running") ?? all.at(-1);
  if (tournament) return html`<${Wall} tournament=${tournament} lost=${lost} />`;
  return html`<h1 id="no-tournament">${lost !== null ? "No connection" : heard && "No tournament is on the clock"}</h1>`;
}

render(html`<${Page} />`, byId("page"));
document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("click", () => {
  stayAwake();
  document.documentElement.requestFullscreen?.().catch(() => {});
});
stayAwake();
