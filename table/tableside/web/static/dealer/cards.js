// Cards as keys, and the grid of 52 that names one.
import { byId, element } from "../shared/page.js";

const SUITS = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };

const rankOf = (card) => card[0].replace("T", "10");

export function cardKey(card, onclick) {
  if (card === "??") {
    return element("button", { className: "card unclear", ariaLabel: "Unclear card", onclick }, "?");
  }
  const className = "hd".includes(card[1]) ? "card red" : "card";
  const ariaLabel = `${rankOf(card)} of ${SUITS[card[1]]}`;
  const pip = element("span", { className: "pip" });
  pip.dataset.suit = card[1];
  const key = element("button", { className, ariaLabel, onclick }, element("span", {}, rankOf(card)), pip);
  key.dataset.card = card;
  return key;
}

const closePicker = () => byId("picker").close();

// `current` is the card being corrected, if any. `choose` gets a card, or null to strike it out.
export function openPicker({ title, current, choose, toggleHole }) {
  const closing = (action) => () => {
    closePicker();
    action();
  };
  const keys = Object.keys(SUITS).flatMap((suit) =>
    [..."AKQJT98765432"].map((rank) => cardKey(rank + suit, closing(() => choose(rank + suit)))),
  );
  for (const key of keys) key.classList.toggle("likely", !!current?.maybe.includes(key.dataset.card));
  byId("deck").replaceChildren(...keys);
  byId("picker-title").textContent = title;
  Object.assign(byId("strike"), { hidden: !current, onclick: closing(() => choose(null)) });
  Object.assign(byId("hole"), {
    hidden: !(current && toggleHole),
    textContent: current?.hole ? "It is an upcard" : "It is a hole card",
    onclick: closing(toggleHole),
  });
  byId("picker").showModal();
  byId("picker").querySelector(".close").focus();
}

// A rank dims the others, and a suit then picks among the four that are left.
byId("picker").addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !byId("picker").open) return;
  event.stopPropagation(); // C for clubs closes the grid, and must not go on to call a bet
  const keys = [...byId("deck").children];
  const rank = { 1: "T", 0: "T" }[event.key] ?? event.key.toUpperCase();
  const left = keys.filter((key) => !key.classList.contains("passed-over"));
  if (keys.some((key) => key.dataset.card[0] === rank)) {
    for (const key of keys) key.classList.toggle("passed-over", key.dataset.card[0] !== rank);
  } else if (left.length < keys.length) {
    left.find((key) => key.dataset.card[1] === event.key.toLowerCase())?.click();
  }
});
