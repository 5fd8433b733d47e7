// The dialog that sends new stakes, or a tournament level, to some tables.
import { byId, element, notify, post } from "/static/shared/page.js";
import { counted, inOrder, room } from "./shared.js";

const NAMES_LISTED = 6;
const form = byId("stakes-form");

// Grouped by what they play now, so that a table that does not belong stands out.
function tablesByGame(ids) {
  const games = new Map();
  for (const { name, game, stakes } of ids.map((id) => room.tables[id])) {
    const key = `${game} ${stakes}`;
    games.set(key, [...(games.get(key) ?? []), name]);
  }
  return [...games].map(([game, names]) => {
    const others = names.length > NAMES_LISTED ? ` and ${names.length - NAMES_LISTED} more` : "";
    const listed = names.sort(inOrder).slice(0, NAMES_LISTED).join(", ") + others;
    return element("li", {}, element("strong", {}, listed), element("span", { className: "quiet" }, ` now ${game}`));
  });
}

export function openStakes(tables, onSent) {
  byId("stakes-tables").replaceChildren(...tablesByGame(tables));
  byId("send-stakes").textContent = `Change ${counted(tables.length, "table")}`;
  form.onsubmit = async (event) => {
    event.preventDefault();
    const amounts = [...new FormData(form)].filter(([, amount]) => amount.trim());
    const stakes = amounts.length ? Object.fromEntries(amounts) : null;
    const order = { tables, stakes, level: byId("level").value.trim() || null, name: byId("stakes-name").value };
    if (!(await post("/api/floor/stakes", order))) return;
    // An ante left over from these tables must not go to the next ones unnoticed.
    for (const field of form.querySelectorAll("input:not(.who)")) field.value = "";
    byId("stakes").close();
    onSent();
    notify(`Sent to ${counted(tables.length, "table")}, for the next hand.`);
  };
  byId("stakes").showModal();
}

byId("cancel-stakes").onclick = () => byId("stakes").close();
