// Follows the table, and shows its header, its warnings and its prompt.
import { leadOf, offline, SIGNS } from "./lead.js";
import { byId, element, follow, rebuild, write } from "./page.js";

const LONG_HEADLINE = 19;

function showLead({ kind, headline, why = "", rule = "" }, next = "") {
  byId("prompt").dataset.kind = kind;
  byId("prompt").toggleAttribute("data-long", headline.length > LONG_HEADLINE);
  const texts = { sign: SIGNS[kind], headline, why: why.charAt(0).toUpperCase() + why.slice(1), rule, next };
  for (const [id, text] of Object.entries(texts)) write(byId(id), text);
}

function nextLine({ seventh, short_deck: short, result, clock, betting }, { kind }) {
  const answers = !["paused", "no-picture"].includes(kind) && !result;
  return [
    clock?.seconds && `Clock: ${clock.seconds} s.`,
    answers && betting?.pot && `Pot ${betting.pot}.`,
    answers && seventh && `Seventh street: ${seventh.headline.toLowerCase()} (${seventh.rule}).`,
    answers && short && `${short.advice} (${short.rule})`,
  ].filter(Boolean).join(" ");
}

function showHeader(state) {
  const { stakes } = state;
  const limits = stakes.small_bet ? [stakes.small_bet, stakes.big_bet] : [stakes.small_blind, stakes.big_blind];
  write(byId("table-name"), state.name);
  write(byId("game"), `${state.title} ${limits[1] ? limits.join("/") : ""}`.trim());
  write(byId("summary"), [
    `hand ${state.hand}`,
    state.result?.standings.length ? "showdown" : state.street_name,
    state.level,
    stakes.ante && `ante ${stakes.ante}`,
    stakes.big_blind_ante && `BB ante ${stakes.big_blind_ante}`,
    stakes.bring_in && `bring-in ${stakes.bring_in}`,
  ].filter(Boolean).join(" · "));
}

function showWarnings(state, lead) {
  const loud = !state.recording && (state.recording_fault ?? "Check the disk.");
  const fault = state.camera_status?.fault;
  const blind = (state.camera === "stale" || fault) && !state.demo && lead.kind !== "no-picture";
  const quiet = [
    blind && `NO PICTURE: tap cards in. ${fault ?? ""}`,
    state.camera_status?.bumped !== fault && state.camera_status?.bumped,
    state.journal_set_aside && `A damaged journal was set aside as ${state.journal_set_aside}`,
    state.journal_missing && "The journal was missing, so a new one has been begun",
    state.hub?.connected === false && "The floor's screen is out of reach: call the floor by voice",
    state.next_stakes && `New stakes from the next hand${state.next_stakes.label ? `: ${state.next_stakes.label}` : ""}`,
    state.notice,
    state.betting_dropped && "The cards outran the keys: no pot this hand",
  ].filter((text) => text && !state.paused);
  rebuild(byId("warning"), [loud, quiet], () => [
    ...(loud ? [element("p", { className: "loud" }, "NOT RECORDING. Play on, and tell the floor. ", element("small", {}, loud))] : []),
    ...quiet.map((text) => element("p", {}, text)),
  ]);
}

// `onState` gets each state with its lead, and `onLost` the lead that replaces them.
// Returns the function that shows a state.
export function followTable(onState, onLost = () => {}) {
  let cause;

  function show(state) {
    const lead = leadOf(state);
    cause = undefined;
    delete document.body.dataset.offline;
    showHeader(state);
    showWarnings(state, lead);
    showLead(lead, nextLine(state, lead));
    onState(state, lead);
  }

  function lose(why) {
    cause = why ?? cause;
    document.body.dataset.offline = "";
    showLead(offline(cause));
    onLost(offline(cause));
  }

  follow("/api/stream", show, lose);
  return show;
}
