// Finding a past hand.
import { byId } from "/static/shared/page.js";
import { counted, followRoom, get, handLink, keepSearch, row, timeOf } from "./shared.js";

const NOTES = { alerts: "alert", rulings: "ruling", corrections: "correction", checks: "seat check" };
let latest;

function handRow(hand) {
  const notes = Object.entries(NOTES).filter(([key]) => hand[key]).map(([key, noun]) => counted(hand[key], noun));
  const game = `${hand.game} ${hand.stakes}`;
  return row(handLink(hand.journal, hand.hand), hand.name, timeOf(hand.ended), game, hand.result, notes.join(", "));
}

async function list(query, earlier = []) {
  latest = query;
  const found = await get(`/api/floor/hands?${query}`);
  if (!found || query !== latest) return;
  const rows = [...earlier, ...found.hands.map(handRow)];
  byId("hands").replaceChildren(...rows);
  byId("nothing").hidden = rows.length > 0;
  byId("older").hidden = !found.more;
  byId("older").onclick = () => {
    const next = new URLSearchParams(query);
    next.set("until", found.hands.at(-1).ended);
    list(next, rows);
  };
}

keepSearch(byId("search"), list);
followRoom();
