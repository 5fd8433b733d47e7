// The dealer's hands: keyboard keys, and the guards against a double or a late tap.
import { byId, element } from "../shared/page.js";

const DOUBLE_TAP_MS = 350;
const REACTION_MS = 250;
let last = { code: null, at: 0 };
let holding;

// A finger that was on its way down when the turn changed was aiming at the turn before.
export function holdKeys() {
  document.body.dataset.holding = "";
  clearTimeout(holding);
  holding = setTimeout(() => delete document.body.dataset.holding, REACTION_MS);
}

// By the second half of a double tap, the key under the finger is the next player's, or a card in
// a dialog. So the spot is covered for a moment, in the page and in any dialog that has opened.
function shield({ target, detail, clientX, clientY }) {
  if (!detail || !target.closest("button") || target.closest(".keypad [type=button]")) return;
  for (const parent of [document.body, ...document.querySelectorAll("dialog[open]")]) {
    const cover = element("div", { className: "shield" });
    Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
    parent.append(cover);
    setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
  }
}

const cardToName = (place) => place?.querySelector(".card.unclear") ?? place?.querySelector(".card.add");

function keyFor({ key, code, shiftKey }) {
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];
  const seat = digit && byId(`seat-${Number(digit) || 10}`);
  if (digit && shiftKey) return seat?.querySelector(".fold");
  const name = digit ?? key.toUpperCase();
  const named = [...document.querySelectorAll("[aria-keyshortcuts]")].find((button) => button.ariaKeyShortcuts === name);
  return named ?? cardToName(name === "T" ? byId("board") : seat);
}

function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.key === "?") return byId("shortcuts").showModal();
  const button = keyFor(event);
  if (!button?.checkVisibility({ visibilityProperty: true }) || button.closest("[inert]")) return;
  event.preventDefault();
  const bounced = event.code === last.code && event.timeStamp - last.at < DOUBLE_TAP_MS && !button.matches(".card");
  if (event.repeat || bounced) return;
  last = { code: event.code, at: event.timeStamp };
  button.click();
}

document.addEventListener("click", shield);
document.addEventListener("keydown", press);
