// Following one table's state, and the words that sum it up in a page's header.
import { leadOf, offline, vouch } from "./lead.js";
import { follow } from "./page.js";
import { useLayoutEffect, useState } from "./ui.js";

const CONNECTING = { kind: null, headline: "Connecting", seats: [] };

// Gives the table's `state` and its `lead`. The state is null while there is no connection,
// so that nothing which was true a moment ago stays in view. `vouch` is the dealer's word that the
// cards on the screen are right, though the picture is lost.
export function useTable() {
  const [{ state, lost }, setNews] = useState({ state: null, lost: CONNECTING });
  useLayoutEffect(() => {
    let cause;
    const onState = (state) => {
      cause = undefined;
      setNews({ state });
    };
    const onLost = (why) => {
      cause = why ?? cause;
      setNews({ state: null, lost: offline(cause) });
    };
    follow("/api/stream", onState, onLost);
  }, []);
  const vouchAndRedraw = () => {
    vouch();
    setNews((news) => ({ ...news }));
  };
  return { state, lead: state ? leadOf(state) : lost, vouch: vouchAndRedraw };
}

export function gameAndStakes({ title, stakes }) {
  if (stakes.most_bet) return `${title} ${stakes.least_bet}–${stakes.most_bet}`;
  const limits = stakes.small_bet ? [stakes.small_bet, stakes.big_bet] : [stakes.small_blind, stakes.big_blind];
  return limits[1] ? `${title} ${limits.filter(Boolean).join("/")}` : title;
}

// Such as "rake 4 + jackpot 1".
export const dropInWords = (drop) => ["rake", "jackpot"].filter((part) => drop[part] !== "0").map((part) => `${part} ${drop[part]}`).join(" + ");

export function handSummary({ hand, result, street_name: street, level, stakes, bomb_pot: bombPot, drop }) {
  return [
    `hand ${hand}`,
    result?.standings.length ? "showdown" : street,
    bombPot && `bomb pot of ${bombPot.amount}`,
    drop && dropInWords(drop),
    level,
    stakes.ante && `ante ${stakes.ante}`,
    stakes.big_blind_ante && `BB ante ${stakes.big_blind_ante}`,
    stakes.bring_in && `bring-in ${stakes.bring_in}`,
  ].filter(Boolean).join(" · ");
}
