// On a table's own floor page: its prompt, and what was ruled in earlier hands.
import { followTable } from "/static/shared/live.js";
import { byId, rebuild } from "/static/shared/page.js";
import { get, row, timeOf } from "./shared.js";

const PAUSE_MS = 500; // a camera's table has news several times a second
let waiting;

function cells({ at, hand, street, type, name, reason, headline, why, rule }) {
  const text = type === "floor-ruling" ? `${name}, for the floor: ${reason}` : (reason ?? `${headline}: ${why}`);
  return row(timeOf(at), hand, street ?? "", text, rule ?? "");
}

async function list() {
  waiting = null;
  const rulings = await get("/api/history");
  if (rulings) rebuild(byId("history"), rulings, () => rulings.map(cells));
}

followTable(() => {});
if (byId("history")) {
  document.addEventListener("room", () => (waiting ??= setTimeout(list, PAUSE_MS)));
  list();
}
