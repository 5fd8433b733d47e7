// Stepping through a past hand, and recording a ruling on it.
import { byId, cardLabel, element, newId, notify, post } from "/static/shared/page.js";
import { capital, counted, followRoom, get, inOrder, room, timeOf } from "./shared.js";

const VIEWS = { covered: "covered", stale: "no picture" };
const { journal, number } = byId("hand").dataset;
let [hand, steps, place, rulingId, loads] = [null, [], 0, newId(), 0];

function card(read) {
  if (read === null) return element("span", { className: "face struck" }, "struck");
  if (read.length !== 2 || read === "??") return element("span", { className: "face doubt" }, "?");
  const className = "hd".includes(read[1]) ? "face red" : "face";
  return element("span", { className }, cardLabel(read));
}

function zoneItem(zone, { read, face_down: down, view, keyed, ruled, mark, stack, acts } = {}, current) {
  const line = (label, parts) => element("p", {}, element("span", { className: "quiet" }, label), ...parts);
  const seen = [...(down ? [element("span", { className: "face back", title: "Face-down cards" })] : []), ...(read ?? []).map(card)];
  const title = [zone === "board" ? "Board" : `Seat ${zone.replace(".", ", ")}`, mark, VIEWS[view]];
  const lines = [
    stack && line("Had", [stack]),
    acts && line("Actions", [acts.join(", ")]),
    read && line("Read", seen.length ? seen : ["empty"]),
    keyed && line("Keyed", Object.values(keyed).map(card)),
    ruled && line("Ruled on", ruled.map(card)),
  ];
  const name = element("strong", {}, title.filter(Boolean).join(" · "));
  return element("li", { className: `${current ? "current" : ""} ${mark === "folded" ? "folded" : ""}` }, name, ...lines.filter(Boolean));
}

function stepParts({ at, kind, text, rule, source, undone }) {
  const label = kind === "keyed" && source !== "screen" ? source : kind;
  const ruled = rule ? [" ", element("span", { className: "rule" }, rule)] : [];
  return [
    element("span", { className: "quiet" }, new Date(at).toLocaleTimeString()),
    element("span", { className: `kind ${kind}` }, capital(label)),
    element("span", { className: "text" }, text, ...ruled, undone ? " (taken back)" : ""),
  ];
}

function go(to) {
  place = Math.max(0, Math.min(steps.length - 1, to));
  const [step, list] = [steps[place], byId("steps")];
  if (!step) return;
  // Every zone of the hand is always drawn, so that the seats stay put from step to step.
  const zones = [...new Set(hand.steps.flatMap((each) => Object.keys(each.zones)))].sort(inOrder);
  byId("zones").replaceChildren(...zones.map((zone) => zoneItem(zone, step.zones[zone], zone === step.zone)));
  byId("step").replaceChildren(...stepParts(step));
  byId("count").textContent = `${place + 1} of ${steps.length}`;
  byId("place").value = place;
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const item = list.children[place];
  item.firstChild.ariaCurrent = "step";
  list.scrollTop = item.offsetTop - list.clientHeight / 2;
}

function listSteps() {
  const shown = hand.steps.indexOf(steps[place]);
  steps = hand.steps.filter((step) => step.kind !== "read" || byId("with-reads").checked);
  const key = (step, to) => element("li", {}, element("button", { onclick: () => go(to) }, ...stepParts(step)));
  byId("steps").replaceChildren(...steps.map(key));
  byId("place").max = steps.length - 1;
  go(shown < 0 ? place : steps.findLastIndex((step) => hand.steps.indexOf(step) <= shown));
}

// Until the hub answers, it cannot be known that these cards are not back in play.
function putAway() {
  byId("replay").hidden = true;
  for (const id of ["zones", "step", "steps"]) byId(id).replaceChildren();
}

async function load() {
  const asked = ++loads;
  const found = await get(`/api/floor/hands/${journal}/${number}`, (why) => (byId("facts").textContent = why));
  if (asked !== loads) return;
  if (!found) return putAway();
  // A hand that had an alert opens at it, as that is what the floor has come to see.
  if (!hand || (hand.ended === null) !== (found.ended === null)) place = Math.max(0, found.steps.findLastIndex(({ kind }) => kind === "alert"));
  hand = found;
  byId("hand-title").textContent = `${hand.name}, hand ${number}`;
  const facts = [`${hand.game} ${hand.stakes}`, hand.players && counted(hand.players, "player"), hand.ended && `ended ${timeOf(hand.ended)}`, hand.result];
  byId("facts").textContent = facts.filter(Boolean).join(" · ");
  byId("in-play").hidden = hand.ended !== null;
  byId("later-hand").hidden = hand.latest;
  byId("reads-choice").hidden = !hand.steps.some(({ kind }) => kind === "read");
  byId("replay").hidden = !hand.steps.length;
  byId("floor-rulings").hidden = false;
  const item = ({ at, name, reason }) =>
    element("li", {}, element("strong", {}, name), " ", element("span", { className: "quiet" }, timeOf(at)), element("p", {}, reason));
  byId("rulings").replaceChildren(...hand.floor_rulings.map(item));
  listSteps();
}

byId("back").onclick = () => go(place - 1);
byId("forward").onclick = () => go(place + 1);
byId("place").oninput = () => go(Number(byId("place").value));
byId("with-reads").onchange = listSteps;
document.addEventListener("keydown", ({ key, target }) => {
  const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (move && !target.matches("textarea, input:not([type=checkbox])")) go(place + move);
});

byId("ruling").onsubmit = async (event) => {
  event.preventDefault();
  // The id stays the same until it is answered, so the same words are never recorded twice.
  const words = { name: byId("ruling-name").value, reason: byId("reason").value };
  if (!(await post("/api/floor/ruling", { id: rulingId, journal: Number(journal), hand: Number(number), ...words }))) return;
  rulingId = newId();
  if (byId("reason").value === words.reason) byId("reason").value = "";
  notify("The ruling is recorded.");
  load();
};

load();
followRoom(
  ({ whole, tables = {} }) => {
    const id = Object.keys(room.tables).find((each) => room.tables[each].journal === Number(journal));
    const table = room.tables[id];
    // Undo can bring back a hand that the table has moved on from.
    const isCurrent = table?.hand <= Number(number);
    if (isCurrent && !table.decided && hand?.ended) putAway();
    if (whole || ((isCurrent || hand?.latest) && ["sequence", "hand", "decided"].some((key) => key in (tables[id] ?? {})))) load();
  },
  () => hand?.ended && putAway(),
);
