// Whether the cards under the camera are large, sharp and well lit enough, and what to change.
import { Cards } from "../shared/card.js";
import { html, useEffect, useState } from "../shared/ui.js";
import { Picture, Step, useInView, usePolling } from "./parts.js";
import { zoneTitle } from "./zones.js";

const POLL_MS = 1000;
const QUALITIES = {
  size: { good: "large", poor: "small", verdict: "The cards are too small" },
  sharpness: { good: "sharp", poor: "blurred", verdict: "The cards are blurred" },
  light: { good: "good", poor: "poor", verdict: "The light is poor" },
};

const isBare = ({ cards, size, light }) => !cards.length && !size && light !== "poor";

// The one thing to know, for the whole table.
function verdictOf(checks) {
  if (!checks?.picture) return { headline: "Waiting for a picture" };
  const places = checks.cards ? [checks.cards] : checks.zones;
  for (const [quality, { verdict }] of Object.entries(QUALITIES)) {
    const poor = places.find((place) => place[quality] === "poor");
    if (poor) return { tone: "poor", headline: `✕ ${verdict}`, advice: poor.advice };
  }
  const tested = places.filter((place) => !isBare(place));
  if (!tested.length) {
    const where = checks.cards ? "where the furthest player's cards will lie" : "in each zone";
    return { headline: `Lay a card face up ${where}`, advice: ["If one lies there and is not read, it is too small or blurred: bring the camera closer."] };
  }
  const unsure = tested.find((place) => !place.ok);
  if (unsure) return { tone: "poor", headline: "? A card is in doubt", advice: unsure.advice };
  const smallest = Math.min(...tested.map((place) => place.index_px));
  return { tone: "good", headline: "✓ The cards can be read", advice: [`The corner of a card is ${smallest} px high.`] };
}

function ZoneRow({ zone }) {
  const grade = (quality) => {
    const words = zone[quality] ? `${zone[quality] === "good" ? "✓" : "✕"}\u00a0${QUALITIES[quality][zone[quality]]}` : "–";
    return html`<td class=${zone[quality]}>${words}${quality === "size" && zone.index_px ? `, ${zone.index_px}\u00a0px` : ""}</td>`;
  };
  return html`
    <tr>
      <th scope="row">${zoneTitle(zone.zone)}</th>
      <td><${Cards} cards=${zone.cards} /></td>
      ${Object.keys(QUALITIES).map(grade)}
    </tr>`;
}

function Zones({ zones }) {
  const [bare, tested] = [zones.filter(isBare), zones.filter((zone) => !isBare(zone))];
  if (!tested.length) return null;
  return html`
    <table>
      <thead><tr><th>Zone</th><th>Read</th><th>Size</th><th>Focus</th><th>Light</th></tr></thead>
      <tbody id="checks">${tested.map((zone) => html`<${ZoneRow} zone=${zone} />`)}</tbody>
    </table>
    ${bare.length > 0 && html`<p class="hint">No card is read at: ${bare.map(({ zone }) => zoneTitle(zone)).join(", ")}.</p>`}`;
}

export function CardCheckStep({ saved, state }) {
  const [checks, setChecks] = useState(null);
  const [passed, setPassed] = useState(false);
  // A check takes much of the computer's time, so none is made that nobody would see.
  const inView = useInView("card-check");
  usePolling("/api/setup/checks", POLL_MS, inView && Boolean(saved.camera), setChecks);
  const { tone, headline, advice = [] } = verdictOf(checks);
  // The step stays ticked when the test card is picked up.
  useEffect(() => void (tone && setPassed(tone === "good")), [tone]);
  const picture = checks?.picture;
  const rate = picture?.frames_a_second ? `, ${picture.frames_a_second} frames a second` : "";
  return html`
    <${Step} id="card-check" number="2" title="Show it a card" done=${passed}>
      ${saved.camera ? html`
        <div class="beside">
          <div class=${state?.camera_status?.fault ? "stale" : null}>
            <${Picture} id="marked" live=${inView} alt="The camera's picture, with the cards that are read marked on it" />
            <p id="picture-facts" class="hint">${picture && `${picture.width} × ${picture.height}${rate}`}</p>
          </div>
          <div>
            <p id="verdict" class=${tone} role="status">${headline}</p>
            <p id="advice">${advice.join(" ")}</p>
            ${checks?.cards && html`<${Cards} cards=${checks.cards.cards} />`}
            ${picture?.advice.map((text) => html`<p class="poor">${text}</p>`)}
            ${checks && html`<${Zones} zones=${checks.zones} />`}
          </div>
        </div>` : html`<p class="hint">With a camera, this shows at once whether its cards are large and sharp enough. With none, go on to the game.</p>`}
    <//>`;
}
