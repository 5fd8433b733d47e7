// The virtual panel's page: its keys, its lamps, and the tags on its readers.
import { byId, post, write } from "../shared/page.js";

const HOLD_MS = 700;
const REFRESH_MS = 200;
const all = (selector) => document.querySelectorAll(selector);
let plugged = true;
let sent = Promise.resolve();

// One after another, or quick digits could arrive out of order.
function work(request) {
  sent = sent.then(() => post("/api/panel", request));
}

function show({ port, seats }) {
  plugged = Boolean(port);
  write(byId("cable"), plugged ? `Plugged in as ${port}` : "Unplugged");
  byId("plug").textContent = plugged ? "Unplug" : "Plug in";
  for (const { seat, lamp, tags, reader } of seats) {
    const part = (selector) => document.querySelector(`[data-seat="${seat}"] ${selector}`);
    part(".lamp").dataset.lamp = lamp;
    part(".lamp").ariaLabel = `Lamp ${lamp}`;
    part(".tags").textContent = tags.join(" · ");
    if (part("select") !== document.activeElement) part("select").value = reader;
  }
}

async function refresh() {
  try {
    show(await (await fetch("/api/panel")).json());
  } catch {
    byId("cable").textContent = "No connection. Trying again.";
  }
  setTimeout(refresh, REFRESH_MS);
}

for (const button of all("[data-key]")) {
  let downAt = Infinity;
  button.onpointerdown = (event) => (downAt = event.timeStamp);
  button.onpointerleave = (event) => event.pointerType === "mouse" && (downAt = Infinity);
  button.oncontextmenu = (event) => event.preventDefault();
  button.onclick = (event) => {
    work({ do: "press", key: button.dataset.key, hold: event.shiftKey || event.timeStamp - downAt >= HOLD_MS });
    downAt = Infinity;
  };
}
for (const button of all("[data-tag]")) {
  button.onclick = () => all("[data-tag]").forEach((each) => (each.ariaPressed = each === button));
}
for (const reader of all("[data-seat]")) {
  const seat = Number(reader.dataset.seat);
  const chosen = () => document.querySelector('[data-tag][aria-pressed="true"]').dataset.tag;
  reader.querySelector(".put").onclick = () => work({ do: "push", seat, tag: chosen() });
  reader.querySelector(".clear").onclick = () => work({ do: "clear", seat });
  reader.querySelector("select").onchange = ({ target }) => work({ do: "reader", seat, state: target.value });
}
byId("pull-in").onclick = () => work({ do: "clear" });
byId("plug").onclick = () => work({ do: plugged ? "unplug" : "plug" });
byId("reset").onclick = () => work({ do: "reset" });
refresh();
