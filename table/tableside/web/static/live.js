// Follows the table over server-sent events, and shows its header and its prompt.
import { byId } from "./page.js";

const SILENCE_MS = 4000;

// The one thing that the dealer should read now.
export function leadOf({ prompt, result, betting, clock, dealing, status }) {
  const about = (source, kind) => ({ ...source, kind, seats: [source.seat] });
  if (betting?.dispute) return about(betting.dispute, betting.dispute.legal ? "first-to-act" : "check-seat");
  if (prompt?.kind.startsWith("check")) return about(prompt, prompt.kind);
  if (result) return { ...result, kind: "result", seats: result.winners };
  if (clock?.seconds === 0) return about({ ...clock, headline: "Time is up" }, "check-deal");
  if (betting?.tracked && !dealing) {
    const now = betting.turn ? !betting.opening && betting.turn : betting.next;
    if (now) return about(now, "first-to-act");
  }
  // While the next street is being dealt, the last one's opener would mislead.
  if (prompt && !dealing) return about(prompt, prompt.kind);
  return { kind: "waiting", headline: status, seats: [] };
}

function showLead({ kind, headline, why = "", rule = "" }, next = "") {
  byId("prompt").dataset.kind = kind;
  const texts = { headline, why: why.charAt(0).toUpperCase() + why.slice(1), rule, next };
  for (const [id, text] of Object.entries(texts)) {
    // Rewriting the same words would make a screen reader say them again.
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }
}

function nextLine({ seventh, short_deck: short, result, clock, betting }) {
  if (result) return "";
  return [
    clock?.seconds && `Clock: ${clock.seconds} s.`,
    betting?.pot && `Pot ${betting.pot}.`,
    seventh && `Seventh street: ${seventh.headline.toLowerCase()} (${seventh.rule}).`,
    short && `${short.advice} (${short.rule})`,
  ].filter(Boolean).join(" ");
}

function show(state) {
  const { stakes } = state;
  const limits = stakes.small_bet ? [stakes.small_bet, stakes.big_bet] : [stakes.small_blind, stakes.big_blind];
  byId("game").textContent = `${state.title} ${limits[1] ? limits.join("/") : ""}`;
  byId("summary").textContent = [
    stakes.ante && `ante ${stakes.ante}`,
    stakes.bring_in && `bring-in ${stakes.bring_in}`,
    state.hands_left && `${state.hands_left} left`,
    state.next_game && `next: ${state.next_game}`,
    `hand ${state.hand}`,
    state.result?.standings.length ? "showdown" : state.street_name,
  ].filter(Boolean).join(" · ");
  byId("warning").textContent = [
    state.camera === "stale" && !state.demo && "No picture from the camera: tap cards in",
    state.betting_dropped && "The cards outran the keys: no pot this hand",
    !state.recording && "Not recording: check the disk",
  ].filter(Boolean).join(" · ");
  showLead(leadOf(state), nextLine(state));
}

export function followTable(onState) {
  let stream;
  let watchdog;

  function goOffline() {
    showLead({ kind: "offline", headline: "No connection", why: "Trying to reach the table again" });
    stream.close();
    clearTimeout(watchdog);
    watchdog = setTimeout(connect, 1000);
  }

  function heard() {
    clearTimeout(watchdog);
    watchdog = setTimeout(goOffline, SILENCE_MS);
  }

  function connect() {
    stream = new EventSource("/api/stream");
    stream.onerror = goOffline;
    stream.addEventListener("heartbeat", heard);
    stream.onmessage = (message) => {
      heard();
      const state = JSON.parse(message.data);
      show(state);
      onState(state);
    };
    heard();
  }

  connect();
}
