// Guards against a double tap and a late one. A tap that they drop is shown to have been dropped.
import { notify } from "../shared/page.js";
import { useLayoutEffect, useRef } from "../shared/ui.js";

export const DOUBLE_TAP_MS = 350;
const REACTION_MS = 250;
const main = document.querySelector("main");
let holding;

export const tellDoubleTap = () => notify("A double tap counts once.");

// A finger that was on its way down when the turn changed was aiming at the turn before.
// While data-holding is set, the style sheet lets taps fall through the keys that it could hit.
export function useTapGuard(turn) {
  const last = useRef(turn);
  useLayoutEffect(() => {
    if (last.current && turn && turn !== last.current) {
      main.dataset.holding = "";
      clearTimeout(holding);
      holding = setTimeout(() => delete main.dataset.holding, REACTION_MS);
    }
    last.current = turn;
  }, [turn]);
}

// By the second half of a double tap, the key under the finger is the next player's, or one in a
// dialog. So the spot is covered for a moment, in the page and in any dialog that has opened.
function cover({ clientX, clientY }) {
  for (const parent of [document.body, ...document.querySelectorAll("dialog[open]")]) {
    const shield = Object.assign(document.createElement("div"), { className: "shield", onclick: tellDoubleTap });
    Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px` });
    parent.append(shield);
    setTimeout(() => shield.remove(), DOUBLE_TAP_MS);
  }
}

// Preact has redrawn the page by now, so the path is the only record of what was tapped.
document.addEventListener("click", (event) => {
  if (!event.detail) return; // it came from the keyboard
  const tapped = (selector) => event.composedPath().some((node) => node.matches?.(selector));
  if (tapped("button")) {
    if (!tapped("[data-repeats]")) cover(event);
  } else if ("holding" in main.dataset && tapped("#actions, #controls, .plate")) {
    notify("That tap did not count, as the turn had just changed. Look, then tap again.");
  }
});
