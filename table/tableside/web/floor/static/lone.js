// On a table's own floor page: its prompt, and what was ruled in earlier hands.
import { followTable } from "/static/live.js";
import { byId } from "/static/page.js";
import { get, row, timeOf } from "./shared.js";

let shown;

followTable(async ({ hand, result, betting }) => {
  const news = JSON.stringify([hand, result, betting?.dispute]);
  if (news === shown || !byId("history")) return;
  const rulings = await get("/api/history");
  if (!rulings) return;
  shown = news;
  const cells = ({ at, hand, street, reason, headline, why, rule }) =>
    row(timeOf(at), hand, street ?? "", reason ?? `${headline}: ${why}`, rule);
  byId("history").replaceChildren(...rulings.map(cells));
});
