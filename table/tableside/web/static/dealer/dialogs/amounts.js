// Amounts as people type them. What could be read two ways is refused, with the reason.
const AMOUNT = /^[$€£]?(\d{0,12}|[1-9]\d{0,2}(?:,\d{3}){1,3})(?:\.(\d{0,2}))?[$€£]?$/;
const DOTTED_THOUSAND = /^\D?[1-9]\d{0,2}\.\d{3}\D?$/;
const TOO_SMALL_TO_PLAY = 50; // times under the big blind, so "1,500" at 50/100 is one amount

class Unreadable extends Error {}

// Commands carry hundredths.
export function hundredths(typed) {
  const text = typed.trim();
  if (DOTTED_THOUSAND.test(text)) throw new Unreadable(`“${text}” can be read two ways. Write it like ${text.replace(/\D/g, "")} or 0.60.`);
  const parts = /\d/.test(text) && AMOUNT.exec(text);
  if (!parts) throw new Unreadable(`“${text.slice(0, 40)}” is not an amount. Write it like 25, 1500 or 0.60.`);
  return Number(parts[1].replaceAll(",", "") + (parts[2] ?? "").padEnd(2, "0"));
}

const shown = (amount) => (amount / 100).toLocaleString("en", { minimumFractionDigits: amount % 100 ? 2 : 0 });

export const plain = (amount) => shown(amount).replaceAll(",", "");

// Whether the comma between these belongs to one amount. `least` is the least that is usual alone.
function groupsThousands(before, after, least, size) {
  if (!/^[$€£]?[1-9]\d{0,2}(,\d{3})*$/.test(before) || !/^\d{3}(\.\d*)?$/.test(after)) return false;
  if (after.startsWith("0")) return true;
  const alone = hundredths(before);
  if (alone >= least) return false;
  if (alone * TOO_SMALL_TO_PLAY <= size) return true;
  const [one, two] = [`${before}${after}`.replaceAll(",", ""), `${before} ${after}`];
  throw new Unreadable(`“${before},${after}” could be one amount or two. Write ${one}, or ${two}.`);
}

function list(text, least, size) {
  const amounts = [];
  for (const word of text.split(/[\s+;]+/)) {
    word.split(",").filter(Boolean).forEach((part, place) => {
      const joins = place > 0 && groupsThousands(amounts.at(-1), part, least, size);
      amounts.push(joins ? `${amounts.pop()},${part}` : part);
    });
  }
  return amounts.map(hundredths);
}

// The amounts in Ask or Other, in hundredths. `size` is the big blind, or the limit bet.
export function readAmounts({ size, bring_in: bringIn, bets = "", to, chips, more_chips: moreChips }) {
  const step = size?.trim() ? hundredths(size) : 0;
  const usualChip = Math.min(step, hundredths("100"));
  return {
    bets: list(bets, bringIn ? hundredths(bringIn) : step, step),
    to: to.trim() ? hundredths(to) : null,
    chips: list(chips, usualChip, step),
    more_chips: list(moreChips, usualChip, step),
  };
}

export function inWords({ bets, to, chips, more_chips: moreChips }) {
  const parts = [
    bets.length && `${bets.length > 1 ? "bets of" : "a bet of"} ${bets.map(shown).join(", then ")}`,
    to !== null && `${shown(to)} named`,
    chips.length && `${chips.length > 1 ? "chips of" : "one chip of"} ${chips.map(shown).join(" + ")}`,
    moreChips.length && `then ${moreChips.map(shown).join(" + ")}`,
  ].filter(Boolean);
  return parts.length ? `Read as ${parts.join("; ")}.` : "";
}

// Gives what `read` gives, or null once `tell` has been told why there is nothing.
export function orTell(read, tell) {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    tell(error.message);
    return null;
  }
}
