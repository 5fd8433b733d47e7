// The set-up page. It sends only what was changed, so the rest of the file stays as it was written.
import { send } from "../shared/commands.js";
import { showTaught } from "../shared/deck.js";
import { ROWS } from "./oval.js";
import { byId, element, follow, get, notify, post, rebuild, write } from "../shared/page.js";
import "./test-cards.js";
import { drawnZones, loadZones, offerZones } from "./zones.js";

const TYPED = "typed";
const EQUIPMENT = { camera: ["camera", "source"], port: ["panel", "port"] };
const form = byId("settings");
const fields = [...form.elements];
let saved = await get("/api/setup");
let loaded; // what the fields and the zones were filled from: another screen may have saved since

let latest; // the table's state

const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value.trim());
const savedValue = (field) => (field.type === "checkbox" ? loaded.values[field.name] : String(loaded.values[field.name] ?? ""));
const inOrder = (zones) => JSON.stringify(Object.entries(zones).sort());

// The page is given a stream's address without its password, so must not send that back.
function chosen(id) {
  const { listed, typed } = byId(id).elements;
  const [section, key] = EQUIPMENT[id];
  const choice = listed.value === TYPED ? typed.value.trim() : listed.value;
  const same = listed.value === (saved[id] ?? "") || (listed.value === TYPED && !choice);
  return same ? {} : { [section]: choice ? { [key]: choice } : null };
}

function changes() {
  const changed = { ...chosen("camera"), ...chosen("port") };
  for (const field of fields.filter((field) => valueOf(field) !== savedValue(field))) {
    const [section, key] = field.name.split(".");
    const value = valueOf(field) === "" ? null : valueOf(field);
    changed[section] = key ? { ...changed[section], [key]: value } : value;
  }
  // The dealer may have changed the game, so the file's other half may not be the one shown.
  if (changed.game || changed.betting) for (const name of ["game", "betting"]) changed[name] = form.elements[name].value;
  if (changed.rotation) changed.rotation = changed.rotation.split(",").filter((game) => game.trim());
  if (saved.camera && inOrder(drawnZones()) !== inOrder(loaded.zones)) changed.zones = drawnZones();
  return changed;
}

function kindsOfGame() {
  const { game, betting } = form.elements;
  const kinds = saved.kinds[game.value];
  if (kinds.length > 1) return [...kinds, "rotation", game.value];
  return kinds[0] === "blinds" ? [...kinds, "one-game", betting.value] : kinds;
}

function zoneNames(kinds, count) {
  const seats = Array.from({ length: count }, (_, place) => String(place + 1));
  const rows = seats.flatMap((seat) => ROWS.map((row) => `${seat}.${row}`));
  if (kinds.includes("rows")) return rows;
  return [...seats, "board", ...(/ofc|pineapple/i.test(form.elements.rotation.value) ? rows : [])];
}

// Shows the fields and the zones that the chosen game uses, and what the chosen house would rule.
function fitToGame() {
  const kinds = kindsOfGame();
  for (const label of form.querySelectorAll("[data-for]")) {
    const field = label.lastElementChild;
    const inUse = label.dataset.for.split(" ").some((kind) => kinds.includes(kind));
    // An amount left from another game still counts, so it stays in view until it is cleared.
    label.hidden = !inUse && !("stays" in label.dataset && field.value);
    if (label.hidden && field.name === "rotation") field.value = "";
    if (label.hidden && field.name === "betting" && !kinds.includes("rotation")) field.value = "limit";
  }
  for (const field of fields.filter(({ name }) => name.startsWith("rules."))) {
    const usual = String(saved.houses[form.elements.house.value][field.name.split(".")[1]]);
    if (field.options) field.options[0].text = `as the house: ${[...field.options].find(({ value }) => value === usual).text}`;
    else field.placeholder = `as the house: ${usual}`;
  }
  const seats = Number(form.elements.seats.value);
  if (saved.camera) offerZones(zoneNames(kinds, seats), seats);
}

function showUnsaved() {
  const unsaved = byId("save") && Object.keys(changes()).length > 0;
  byId("unsaved").textContent = unsaved ? "Not saved yet" : "";
  window.onbeforeunload = unsaved ? (event) => event.preventDefault() : null;
}

// `choices` are [value, label]. The one in use is listed too, as it may have been typed.
function fillChoice(id, inUse, choices, otherLabel) {
  const { listed, typed } = byId(id).elements;
  const known = choices.some(([value]) => value === (inUse ?? ""));
  const all = [...choices, ...(known ? [] : [[inUse, inUse]]), [TYPED, otherLabel]];
  listed.replaceChildren(...all.map(([value, label]) => new Option(label, value)));
  listed.value = inUse ?? "";
  listed.onchange = () => (typed.parentElement.hidden = !(typed.required = listed.value === TYPED));
  listed.onchange();
  typed.value = "";
}

const takeStill = () => (byId("frame").src = `/setup/frame.jpg?bare=${Date.now()}`);

function showEquipment() {
  const cameras = saved.cameras.map(({ source, name }) => [source, `${name} (${source})`]);
  const ports = saved.ports.map(({ device, description }) => [device, `${description} (${device})`]);
  fillChoice("camera", saved.camera, [["", "None: cards are tapped in"], ...cameras], "A stream or a video file …");
  fillChoice("port", saved.port, [["", "None"], ["auto", "Find it by itself"], ...ports, ["virtual", "A panel on the screen"]], "Another port …");
  byId("zoning").hidden = byId("testing").hidden = byId("teaching").hidden = !saved.camera;
  showTaught(saved.taught);
  if (saved.camera) takeStill();
  fitToGame();
  showUnsaved();
}

function showSaved() {
  loaded = saved;
  for (const field of fields) field[field.type === "checkbox" ? "checked" : "value"] = savedValue(field);
  const own = `The file gives these games amounts of their own, which come first: ${saved.own_stakes.join(", ")}.`;
  Object.assign(byId("own-stakes"), { hidden: !saved.own_stakes.length, textContent: own });
  loadZones(saved.zones);
  showEquipment();
}

async function save(changed, key, show) {
  key.disabled = true;
  const reply = await post(`/api/setup?zones_version=${loaded.zones_version}`, changed);
  // Having been told that the zones have changed, the user may save over them.
  if (!reply && changed.zones) loaded.zones_version = (await get("/api/setup"))?.zones_version;
  key.disabled = false;
  if (!reply) return;
  saved = reply;
  if (latest) showHealth(latest);
  show();
  const when = saved.waits ? "The hand in play goes on as it was, and the change is for the next." : "The table is using it now.";
  notify(`Saved. ${"zones" in changes() ? "Now fit the zones, and save them." : when}`);
}

function saveEquipment(event) {
  event.preventDefault();
  save({ ...chosen("camera"), ...chosen("port") }, event.submitter, showEquipment);
}

const warn = (text) => rebuild(byId("warning"), text ?? null, () => (text ? [element("p", {}, text)] : []));

// Where the table differs from the form, and why.
function inPlay({ title, next_title: next, floor_stakes: byFloor, seats }) {
  return [
    `The table is playing ${title}${next ? `, and ${next} from the next hand` : ""}.`,
    byFloor && "The floor has set its stakes. They come first until the amounts here are changed.",
    seats.length > saved.values.seats && `It keeps ${seats.length} seats until the last of them is free.`,
  ].filter(Boolean).join(" ");
}

function showHealth(state) {
  latest = state;
  const { name, paused, camera_status: camera, panel } = state;
  write(byId("in-play"), inPlay(state));
  byId("break").textContent = paused ? "Resume the table" : "Pause table";
  byId("break").classList.toggle("primary", paused);
  byId("break").onclick = () => send("pause", { on: !paused });
  byId("table-name").textContent = name;
  byId("camera").querySelector("p").textContent = camera?.fault ?? "";
  byId("port").querySelector("p").textContent = panel?.text ?? "";
  warn([camera?.bumped, ...saved.stakes_faults].filter(Boolean).join(" "));
}

byId("camera").onsubmit = byId("port").onsubmit = saveEquipment;
form.onsubmit = (event) => event.preventDefault();
form.oninput = fitToGame;
document.addEventListener("input", showUnsaved);
byId("save")?.addEventListener("click", () => {
  // Zones that have followed a bump are not in the file yet, though the page has not changed them.
  save({ ...changes(), ...(saved.camera && loaded.zones_moved && { zones: drawnZones() }) }, byId("save"), showSaved);
});
byId("new-still").onclick = takeStill;
byId("frame").onerror = () => setTimeout(() => saved.camera && takeStill(), 1000);
byId("frame").onload = ({ target }) => target.style.setProperty("--shape", target.naturalWidth / target.naturalHeight);
showSaved();
document.querySelector("main").inert = false;
follow("/api/stream", showHealth, (why) => warn(why ?? "No connection. Trying to reach the table again."));
