// The set-up page's test: for each zone, whether its cards are large, sharp and lit well enough.
import { byId, cardLabel, element, get, rebuild } from "../shared/page.js";
import { zoneTitle } from "./zones.js";

const EVERY_MS = 2000;
const WORDS = { size: ["large", "small"], sharpness: ["sharp", "blurred"], light: ["good", "poor"] };
let timer;

const isBare = ({ cards, light }) => !cards.length && light !== "poor";
const isTesting = () => byId("test").ariaPressed === "true";

function rows(zone) {
  const grade = (quality) => {
    const good = zone[quality] === "good";
    const words = zone[quality] ? `${good ? "✓" : "✕"}\u00a0${WORDS[quality][good ? 0 : 1]}` : "–";
    const pixels = quality === "size" && zone.index_px ? `, ${zone.index_px}\u00a0px` : "";
    return element("td", { className: zone[quality] ?? "" }, words + pixels);
  };
  const read = zone.cards.map(cardLabel).join(" ") || "no card";
  const heading = element("th", { scope: "row" }, zoneTitle(zone.zone));
  const grades = element("tr", {}, heading, element("td", {}, read), ...Object.keys(WORDS).map(grade));
  const advice = element("tr", { className: "advice" }, element("td", { colSpan: 5 }, zone.advice.join(" ")));
  return zone.advice.length && !isBare(zone) ? [grades, advice] : [grades];
}

function show({ picture, zones }) {
  const passed = zones.filter((zone) => zone.ok).length;
  const facts = picture && `${picture.width} × ${picture.height}${picture.frames_a_second ? `, ${picture.frames_a_second} frames a second` : ""}.`;
  byId("picture-facts").textContent = picture ? [facts, ...picture.advice].join(" ") : "No picture has come yet.";
  const unsaved = byId("unsaved").textContent ? ", as last saved" : "";
  const verdict = zones.length ? `${passed} of ${zones.length} zones are ready${unsaved}` : "No zones yet: save first";
  rebuild(byId("verdict"), verdict, () => [verdict]);
  // Every zone without a card has the same advice, so it is given once.
  const bare = zones.filter(isBare);
  byId("unread").textContent = bare.length ? `${bare.map(({ zone }) => zoneTitle(zone)).join(", ")}: ${bare[0].advice.join(" ")}` : "";
  rebuild(byId("checks"), zones, () => zones.flatMap(rows));
}

async function look() {
  const checks = await get("/api/setup/checks");
  if (!checks) return setTesting(false);
  show(checks);
  byId("marked").src = `/setup/frame.jpg?${Date.now()}`;
  clearTimeout(timer);
  if (isTesting()) timer = setTimeout(look, EVERY_MS);
}

function setTesting(on) {
  clearTimeout(timer);
  byId("test").ariaPressed = on;
  byId("test-results").hidden = !on;
  if (on) look();
}

byId("test").onclick = () => setTesting(!isTesting());
