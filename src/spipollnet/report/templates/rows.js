// A table held column by column, so that hundreds of thousands of rows stay quick to search.
const byName = new Intl.Collator("en", { numeric: true });
const FORMULA = /^'*[=+\-@\t\r]/; // as in files/spreadsheets.py
const BYTE_ORDER_MARK = "\uFEFF"; // without it, Excel garbles accents
const SIDES_NAMED = { plant: ["plant"], insect: ["insect"], taxon: ["insect"] };

function asField(text) {
  const safe = FORMULA.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** `cells` has the values and then any two ends of their intervals, each as a list of texts. */
function numberColumn({ heading, unit = "number", is_brief: isBrief = true }, ...cells) {
  const saved = unit === "percent" ? `${heading} (%)` : heading;
  return {
    heading,
    isBrief,
    isNumber: true,
    hasInterval: cells.length > 1,
    /** The value, and its interval if it has one. */
    texts(row) {
      const [value, ...ends] = asTexts(cells.map((each) => numberOf(each[row])), unit);
      return ends.some((end) => end !== "–") ? [value, `(${ends.join(" to ")})`] : [value];
    },
    // A spreadsheet can only compute with one number a cell.
    savedHeadings: [saved, `${saved}, 95% interval, low`, `${saved}, 95% interval, high`].slice(0, cells.length),
    saved: (row) => cells.map((each) => asSaved(numberOf(each[row]), unit)),
    sortKeys: () => cells[0].map(numberOf),
  };
}

/** Each of `levels` is a distinct cell. `groupsOf` gives the family and order of one that is a taxon. */
function textColumn({ heading, is_brief: isBrief = true, levels, codes = levels.map((_, code) => code) }, groupsOf) {
  let labels;
  return {
    heading,
    isBrief,
    isNumber: false,
    isTaxon: Boolean(groupsOf),
    letters: levels.reduce((most, text) => Math.max(most, text.length), 0),
    texts: (row) => [levels[codes[row]] || "–"],
    savedHeadings: [heading],
    saved: (row) => [asField(levels[codes[row]])],
    sortKeys() {
      const ranks = new Map(levels.toSorted(byName.compare).map((text, rank) => [text, rank]));
      return codes.map((code) => (levels[code] ? ranks.get(levels[code]) : NaN));
    },
    labels: () => (labels ??= levels.map((text) => labelOf(text, groupsOf?.(text)))),
    finder(term) {
      const holds = this.labels().map(term);
      return (row) => holds[codes[row]];
    },
  };
}

class Rows {
  /** `taxa` are the labels of the whole survey, and the first `leading` rows hold every called finding. */
  constructor(length, columns, taxa, leading = 0) {
    Object.assign(this, { length, columns, taxa, leading });
  }

  /** From `Listing.packed`. */
  static unpacked({ length, leading, columns }, networks) {
    const hasSides = columns.some(({ name }) => name === "side");
    const unpacked = columns.map((column) => {
      if (!column.levels) return numberColumn(column, ...[column.numbers, ...column.ends].map((text) => text.split(",")));
      const sides = hasSides && column.name === "taxon" ? Object.keys(OTHER_SIDE) : SIDES_NAMED[column.name];
      return textColumn(column, sides && ((name) => sides.flatMap((side) => networks.groupsOf(side, name))));
    });
    return new Rows(length, unpacked, networks.labels, leading);
  }

  shown(isWide) {
    return this.columns.filter((column) => isWide || column.isBrief);
  }

  /** The rows whose columns in view hold every term of `search`. Empty cells go last either way. */
  select({ search, order = [], isWide }) {
    let rows = Array.from({ length: this.length }, (_, row) => row);
    const texts = this.shown(isWide).filter((column) => !column.isNumber);
    const terms = search ? new Search([...this.taxa, ...texts.flatMap((column) => column.labels())]).terms(search) : [];
    for (const term of terms) {
      const finders = texts.map((column) => column.finder(term));
      rows = rows.filter((row) => finders.some((finds) => finds(row)));
    }
    for (const [column, direction] of order.toReversed()) {
      const [keys, sign] = [this.columns[column].sortKeys(), direction === "asc" ? 1 : -1];
      rows.sort((a, b) => Number.isNaN(keys[a]) - Number.isNaN(keys[b]) || sign * (keys[a] - keys[b]) || 0);
    }
    return rows;
  }

  /** The taxa that it names. */
  names() {
    return this.columns.filter((column) => column.isTaxon).flatMap((column) => column.labels());
  }

  /** As on the screen: the same columns, headings, words and units. */
  asCsv(rows, isWide) {
    const columns = this.shown(isWide);
    const header = columns.flatMap((column) => column.savedHeadings).map(asField);
    const lines = rows.map((row) => columns.flatMap((column) => column.saved(row)));
    return BYTE_ORDER_MARK + [header, ...lines].map((fields) => `${fields.join(",")}\r\n`).join("");
  }
}
