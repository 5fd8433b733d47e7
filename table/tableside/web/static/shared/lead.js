// The lead is the one thing that the dealer should read now: its kind, headline, reason and seats.

export const SIGNS = {
  "bring-in": "▶\ufe0e",
  "first-to-act": "▶\ufe0e",
  "check-seat": "?",
  "check-deal": "?",
  "check-action": "!",
  result: "★",
  waiting: "…",
  paused: "II",
  offline: "✕",
  "no-picture": "✕",
};

const about = (source, kind) => ({ ...source, kind, seats: [source.seat] });
const state = (kind, headline, why) => ({ kind, headline, why, seats: [] });

export const offline = (why = "Trying to reach the table again") => state("offline", "No connection", why);

// Where only bets are keyed, the table does not know whose turn it is, but it knows the bet.
function betToCall({ actions, street_name: street, betting: { turn } }) {
  const bet = actions.findLast((action) => action.street === street && ["bet", "raise"].includes(action.action));
  if (!bet) return { kind: "first-to-act", headline: "No bet or raise yet", why: `play goes on from seat ${turn.seat}`, seats: [turn.seat] };
  const headline = `The bet is ${bet.total}`;
  return { kind: "first-to-act", headline, why: `seat ${bet.seat} ${bet.text}, and play goes on from seat ${turn.seat}`, seats: [turn.seat] };
}

function leadOfHand(view) {
  const { prompt, result, betting, clock, dealing, status, question, keying, early_question: early } = view;
  if (betting?.dispute) return about(betting.dispute, betting.dispute.legal ? "first-to-act" : "check-action");
  if (question) return about(question, "check-seat");
  if (prompt?.kind.startsWith("check")) return about(prompt, prompt.kind);
  if (early) return { ...early, kind: "check-deal", seats: [] };
  if (result) return { ...result, kind: "result", seats: result.winners };
  if (clock?.seconds === 0) return about({ ...clock, headline: "Time is up" }, "check-action");
  if (betting?.tracked && (view.keys_behind ? !view.keying_lapsed : !dealing)) {
    const now = betting.turn ? (!betting.opening || view.keys_behind) && betting.turn : betting.next;
    if (now?.keys?.[0].type === "act" && keying === "bets-only") return betToCall(view);
    if (now) return about(now, "first-to-act");
  }
  // While the next street is being dealt, the last one's opener would mislead.
  if (prompt?.opener_out && !dealing) return state("waiting", prompt.headline, prompt.why);
  if (prompt && !dealing) return about(prompt, prompt.kind);
  return state("waiting", status);
}

// What the table said when the picture was lost. Only taps can make it say anything else.
let lastSeen = null;

// The dealer has looked, and the table is as the screen shows it.
export const vouch = () => (lastSeen = "");

export function leadOf(view) {
  const lead = leadOfHand(view);
  const blind = view.camera === "stale";
  const answer = [view.turn, lead.headline].join();
  lastSeen = blind ? (lastSeen ?? answer) : null;
  if (view.paused) return state("paused", "Paused", "Alerts are silenced. Tap Resume to go on");
  if (answer !== lastSeen) return lead;
  if (view.demo) return state("waiting", view.demo.ended ? "The recording has ended" : "Waiting for the recording");
  return state("no-picture", "No picture", `${view.camera_status?.fault ?? "The camera is not answering."} Go on by taps.`);
}
