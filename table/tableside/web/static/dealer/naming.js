// Where the table has not seen the cards, the dealer can name who is first, or who wins a pot.
import { closeDialogs, moment, send } from "../shared/commands.js";
import { openMenu } from "./menus.js";
import { byId, element, rebuild } from "../shared/page.js";

function openOpener({ street, seats }) {
  const asked = moment();
  const choices = seats.map((seat) => [`Seat ${seat}`, () => send("opener", { ...asked, seat })]);
  openMenu(street === 3 ? "Who brings in?" : "Who acts first?", choices);
}

export function openAward({ pot, seats, low }) {
  const asked = moment();
  const chosen = { high: new Set(), low: new Set() };
  const pay = byId("pay");
  const keys = (share) => seats.map((seat) => {
    const key = element("button", { ariaPressed: false }, `Seat ${seat}`);
    key.onclick = () => {
      if (!chosen[share].delete(seat)) chosen[share].add(seat);
      key.ariaPressed = chosen[share].has(seat);
      pay.disabled = !chosen.high.size;
    };
    return key;
  });
  byId("award-title").textContent = `Who wins the ${pot}?`;
  for (const share of Object.keys(chosen)) byId(`award-${share}`).replaceChildren(...keys(share));
  for (const part of byId("award").querySelectorAll(".halved")) part.hidden = !low;
  pay.disabled = true;
  pay.onclick = async () => (await send("award", { ...asked, high: [...chosen.high], low: [...chosen.low] })) && closeDialogs();
  byId("award").showModal();
}

export function showNaming({ name_opener: opener, betting }) {
  const award = betting?.award;
  const key = (label, onclick) => element("button", { onclick, ariaKeyShortcuts: "W" }, label);
  rebuild(byId("naming"), [opener, award], () => [
    ...(opener ? [key("Name who is first …", () => openOpener(opener))] : []),
    ...(award ? [key(`Award the ${award.pot} …`, () => openAward(award))] : []),
  ]);
}
