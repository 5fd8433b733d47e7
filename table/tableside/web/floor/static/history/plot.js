// A bar chart of one of the shift report's figures over time.
import { html } from "/static/shared/ui.js";
import { counted, duration } from "../shared/words.js";

const DAY = 24 * 3600;
const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [360, 200, 38, 10, 26];
const upTo = (count) => Array.from({ length: count }, (_, place) => place);

function gridStep(most) {
  const power = 10 ** Math.floor(Math.log10(most / 4));
  return [1, 2, 5, 10].find((times) => times * power >= most / 4) * power;
}

// `figure` is a key of the report's bars and of its total.
export function Plot({ figure, title, report: { bars, bar_seconds: seconds, total } }) {
  const start = bars[0].since;
  const slots = Math.max(4, (bars.at(-1).since - start) / seconds + 1);
  const most = Math.max(4, ...bars.map((bar) => bar[figure]));
  const [step, slot] = [gridStep(most), (WIDTH - LEFT) / slots];
  const lines = Math.ceil(most / step);
  const y = (value) => HEIGHT - BOTTOM - (value / (lines * step)) * (HEIGHT - BOTTOM - TOP);
  const day = slots * seconds > DAY ? { month: "short", day: "numeric" } : null;
  const time = { hour: "numeric", minute: "2-digit" };
  const label = (at, style) => new Date(at * 1000).toLocaleString([], style);
  const labelled = upTo(4).map((quarter) => quarter * Math.ceil(slots / 4)).filter((place) => place < slots * 0.85);

  function column(bar) {
    const [x, top] = [LEFT + ((bar.since - start) / seconds + 0.08) * slot, Math.min(y(bar[figure]), y(0) - 1)];
    const words = `${label(bar.since, { ...day, ...time })}: ${bar[figure]}, from ${counted(bar.hands, "hand")}`;
    return html`<rect x=${x} y=${top} width=${slot * 0.84} height=${y(0) - top} rx="2"><title>${words}</title></rect>`;
  }

  return html`
    <figure id=${figure} class="box">
      <figcaption><strong>${total[figure]?.toFixed(1) ?? "–"}</strong>${title}</figcaption>
      <svg viewBox=${`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label=${`${title}, every ${duration(seconds)}: ${bars.map((bar) => bar[figure] ?? "none").join(", ")}`}>
        ${upTo(lines + 1).map((line) => html`
          <line x1=${LEFT} x2=${WIDTH} y1=${y(line * step)} y2=${y(line * step)} />
          <text x=${LEFT - 6} y=${y(line * step) + 4} text-anchor="end">${line * step}</text>`)}
        ${labelled.map((place) => html`<text x=${LEFT + place * slot} y=${HEIGHT - 6}>${label(start + place * seconds, day ?? time)}</text>`)}
        ${bars.filter((bar) => bar[figure] !== null).map(column)}
      </svg>
    </figure>`;
}
