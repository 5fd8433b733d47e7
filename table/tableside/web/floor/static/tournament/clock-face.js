// A tournament's clock as it stands at this moment, for the wall, the floor and the director.
import { classes, html, useEffect, useState } from "/static/shared/ui.js";

const TICK_MS = 200;
export const STATES = { waiting: "Not started", paused: "Paused" };

export function timeText(seconds) {
  const whole = Math.ceil(seconds);
  const two = (part) => String(Math.floor(part) % 60).padStart(2, "0");
  return whole < 3600 ? `${two(whole / 60)}:${two(whole)}` : `${Math.floor(whole / 3600)}:${two(whole / 60)}:${two(whole)}`;
}

export const lengthText = (seconds) => (seconds === null ? "until resumed" : seconds % 60 ? timeText(seconds) : `${seconds / 60} min`);
export const amountsText = ({ amounts }) => amounts.map(({ label, text }, place) => (place || label !== "Blinds" ? `${label.toLowerCase()} ${text}` : text)).join(", ");
export const stakesText = ({ game, stakes }) => [game, ...stakes.map((each) => (each.games ? `${each.games}: ` : "") + amountsText(each))].filter(Boolean).join(" · ");

// The hub sends the time left every second. Between its messages, and without them, the page counts on.
function counted({ levels, place, seconds_left: left, state, heardAt }) {
  if (state === "running" && left !== null) left -= (performance.now() - heardAt) / 1000;
  while (state === "running" && left !== null && left <= 0 && place + 1 < levels.length) {
    const { seconds } = levels[++place];
    left = seconds === null ? null : left + seconds;
  }
  return { place, left: left === null ? null : Math.max(0, left) };
}

// Gives the `level` or break now, its `left` seconds, the `next` level, and the next break with the seconds `toBreak`.
export function useClock(tournament) {
  const [, redraw] = useState();
  useEffect(() => {
    const timer = setInterval(() => redraw({}), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const { place, left } = counted(tournament);
  const later = tournament.levels.slice(place + 1);
  const beforeBreak = later.findIndex((each) => each.is_break);
  const toBreak = beforeBreak < 0 || left === null ? null : later.slice(0, beforeBreak).reduce((sum, each) => sum + each.seconds, left);
  return { place, left, level: tournament.levels[place], next: later.find((each) => !each.is_break), nextBreak: later[beforeBreak], toBreak };
}

export function ClockStrip({ id, tournament }) {
  const { level, left, next } = useClock(tournament);
  const { title, state, players_left: players } = tournament;
  return html`
    <section class=${classes("clock-strip", state)} aria-label=${title}>
      <strong class="time">${left === null ? "–" : timeText(left)}</strong>
      <span class="about">
        <span class="caption">${[title, STATES[state], players && `${players} left`].filter(Boolean).join(" · ")}</span>
        <span><strong>${level.name}</strong> · ${level.is_break ? `then ${stakesText(next)}` : stakesText(level)}</span>
      </span>
      <a class="key" href=${`/floor/tournament?id=${id}`}>Clock</a>
      <a class="key" href=${`/floor/wall?id=${id}`} target="_blank">Wall screen</a>
    </section>`;
}
