// Follows the table over server-sent events, and shows its header and its prompt.
import { byId } from "./page.js";

const SILENCE_MS = 4000;
const STREETS = { 3: "third", 4: "fourth", 5: "fifth", 6: "sixth", 7: "seventh" };

// The one thing that the dealer should read now.
export function leadOf(state) {
  const { prompt, result } = state;
  if (result) return { ...result, kind: "result", seats: result.winners };
  // While the next street is being dealt, the last one's opener would mislead.
  if (prompt && (!state.dealing || prompt.kind === "check-seat")) {
    return { ...prompt, seats: [prompt.seat] };
  }
  return { kind: "waiting", headline: state.status, seats: [] };
}

function showLead({ kind, headline, why = "", rule = "" }, next = "") {
  byId("prompt").dataset.kind = kind;
  const texts = { headline, why: why.charAt(0).toUpperCase() + why.slice(1), rule, next };
  for (const [id, text] of Object.entries(texts)) {
    // Rewriting the same words would make a screen reader say them again.
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }
}

function seventhStreet({ seventh, short_deck: short, result }) {
  if (result) return "";
  const opener = seventh && `Seventh street: ${seventh.headline.toLowerCase()} (${seventh.rule}).`;
  return [opener, short && `${short.advice} (${short.rule})`].filter(Boolean).join(" ");
}

function show(state) {
  const { ante, bring_in: bringIn, small_bet: small, big_bet: big } = state.stakes;
  byId("summary").textContent = [
    small && big ? `${state.title} ${small}/${big}` : state.title,
    ante && `ante ${ante}`,
    bringIn && `bring-in ${bringIn}`,
    `hand ${state.hand}`,
    state.result?.standings.length ? "showdown" : state.street && `${STREETS[state.street]} street`,
  ].filter(Boolean).join(" · ");
  byId("warning").textContent = [
    state.camera === "stale" && !state.demo && "No picture from the camera: tap cards in",
    !state.recording && "Not recording: check the disk",
  ].filter(Boolean).join(" · ");
  showLead(leadOf(state), seventhStreet(state));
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
