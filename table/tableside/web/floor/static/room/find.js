// Decides whether a table matches what was typed into Find.
const isNumber = (word) => /^\d+$/.test(word);

// A number is found only whole: 5/10 is not in 25/100, nor 1 in 12.
function holds(text, word) {
  const escaped = word.replace(/[^\p{L}\d]/gu, (sign) => `\\u{${sign.codePointAt(0).toString(16)}}`);
  const before = /^\d/.test(word) ? "(?<!\\d[.,]?)0*" : "";
  const after = /\d$/.test(word) ? "(?![.,]?\\d)" : "";
  return new RegExp(before + escaped + after, "u").test(text);
}

// A number is the table's, unless it follows a word of its level or its stakes, as in "level 2".
export function matches(typed, { name, game, stakes, level }, state) {
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const [title, amounts, others] = [name, stakes, `${game} ${state}`].map((text) => text.toLowerCase());
  const stage = level ? `level ${level.toLowerCase()}` : "";
  return words.every((word, place) => {
    if (!isNumber(word)) return [title, stage, amounts, others].some((text) => holds(text, word));
    const before = words[place - 1];
    if (!before || holds(title, before)) return holds(title, word);
    if (holds(stage, before)) return holds(stage, word) && !isNumber(before);
    return holds(before === "ante" ? amounts.slice(amounts.indexOf(before)) : title, word);
  });
}
