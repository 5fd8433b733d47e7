// Chooses one tab to go on listening for alerts while it is hidden, and keeps the screen awake.
import { newId, stayAwake } from "/static/shared/page.js";

const WATCH_KEY = "tableside-floor-watch";
const tab = newId();

// A browser allows six connections to one host, so not every tab can hold one.
export const keepsWatch = () => location.pathname === "/floor" || localStorage.getItem(WATCH_KEY) === tab;

function takeOver() {
  if (document.hidden) return;
  localStorage.setItem(WATCH_KEY, tab);
  stayAwake();
}

document.addEventListener("visibilitychange", takeOver);
document.addEventListener("click", stayAwake); // Safari wants a tap first
addEventListener("pagehide", () => localStorage.getItem(WATCH_KEY) === tab && localStorage.removeItem(WATCH_KEY));
addEventListener("storage", () => localStorage.getItem(WATCH_KEY) ?? localStorage.setItem(WATCH_KEY, tab));
localStorage.setItem(WATCH_KEY, tab);
stayAwake();
