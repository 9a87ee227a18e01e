// One way to search, for the look-up and for every table.
const QUOTES = /["“”«»]/g;
const MOST_OFFERS = 5;
const UNKNOWN_GROUP = "Unassigned";

/** Case, accents, quotes, spacing and the form of an apostrophe make no difference. */
const folded = (text) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[’′]/g, "'").toLowerCase().replaceAll("œ", "oe")
    .replace(QUOTES, "").trim().replace(/\s+/g, " ");
const wordsOf = (text) => folded(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** A text that can be found. A taxon is also found by the whole name of its family or order. */
function labelOf(text, groups = []) {
  const known = groups.filter((group) => group && group !== UNKNOWN_GROUP);
  return { text, whole: folded(text), words: wordsOf(text), groups: known, lineage: known.flatMap(wordsOf) };
}

/** The fewest letters to add, drop, change or swap (Damerau-Levenshtein, restricted). */
function slipsBetween(a, b) {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const [row, above] = [(rows[i] = [i]), rows[i - 1]];
    for (let j = 1; j <= b.length; j++) {
      const swap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? rows[i - 2][j - 2] + 1 : Infinity;
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] !== b[j - 1]), swap);
    }
  }
  return rows[a.length][b.length];
}

/** From 1 for the same word, down to 0 for one that cannot have been meant. */
function likeness(typed, word) {
  if (typed.length < 3) return 0;
  const allowed = typed.length < 4 ? 0 : typed.length < 8 ? 1 : 2;
  const slips = Math.abs(typed.length - word.length) > allowed ? Infinity : slipsBetween(typed, word);
  return slips <= allowed ? 1 - slips / 5 : 0.5 * word.startsWith(typed);
}

class Search {
  /** `labels` are all that the reader may mean. */
  constructor(labels) {
    this.wholes = new Set(labels.map(({ whole }) => whole));
    this.words = new Set(labels.flatMap(({ words, lineage }) => [...words, ...lineage]));
  }

  /**
   * A test of a label for each term of `text`. A name in quotes is that name alone. A word that is
   * known is that whole word, so Rosa is not Rosales. Any other is a part of a word.
   */
  terms(text) {
    return text.split(QUOTES).flatMap((part, k) => {
      const [isQuoted, whole] = [k % 2 === 1, folded(part)];
      if (isQuoted && this.wholes.has(whole)) return [(label) => label.whole === whole];
      return wordsOf(part).map((word) =>
        isQuoted || (this.words.has(word) && /...|\d/.test(word))
          ? (label) => label.words.includes(word) || label.lineage.includes(word)
          : (label) => label.whole.includes(word),
      );
    });
  }
}

/** The names that a search in vain may have meant: misspelt, begun, or of the same genus. */
function namesLike(text, labels) {
  const typed = wordsOf(text);
  const names = [...new Set(labels.flatMap(({ text, groups }) => [text, ...groups]))];
  const scored = names.map((name) => {
    const words = wordsOf(name);
    // A genus comes first, and says more than an epithet does.
    const score = typed.reduce((sum, each, k) => sum + Math.max(0, ...words.map((word) => likeness(each, word))) / (k + 1), 0);
    return { name, score, length: words.length };
  });
  const best = scored.reduce((most, { score }) => Math.max(most, score), 0);
  return scored
    .filter(({ score }) => score && score >= 0.75 * best)
    .sort((a, b) => b.score - a.score || a.length - b.length)
    .slice(0, MOST_OFFERS)
    .map(({ name }) => name);
}

const offered = (names, take) =>
  names.length ? ["Did you mean:", ...names.map((name) => button(name, () => take(name)))] : [];
