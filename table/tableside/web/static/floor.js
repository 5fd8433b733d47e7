// The floor's page: the table now, and what was ruled in earlier hands.
import { followTable } from "./live.js";
import { byId, element } from "./page.js";

let shown;

function row({ at, hand, street, reason, headline, why, rule }) {
  const ruling = reason ?? `${headline}: ${why}`;
  const cells = [new Date(at).toLocaleTimeString(), hand, street ?? "", ruling, rule];
  return element("tr", {}, ...cells.map((text) => element("td", {}, String(text))));
}

followTable(async ({ hand, result, betting }) => {
  const news = JSON.stringify([hand, result, betting?.dispute]);
  if (news === shown) return;
  const rulings = await (await fetch("/api/history")).json();
  shown = news;
  byId("history").replaceChildren(...rulings.map(row));
});
