// A table held column by column, so that hundreds of thousands of rows stay quick to search.
const byName = new Intl.Collator("en", { numeric: true });
const FORMULA = /^'*[=+\-@\t\r]/; // as in files/spreadsheets.py

const numberOf = (cell) => (cell === "" ? NaN : Number(cell));

/** `cells` are as a CSV file has them. */
function numberColumn(name, cells) {
  return {
    name,
    isNumber: true,
    text: (row) => numberAsText(numberOf(cells[row])),
    saved: (row) => cells[row],
    sortKeys: () => cells.map(numberOf),
    finder: () => () => false,
  };
}

/** Each of `levels` is a distinct cell, as it is saved and as it is shown. */
function textColumn(name, levels, codes = levels.map((_, code) => code)) {
  const shown = levels.map(([, text]) => text);
  return {
    name,
    isNumber: false,
    letters: shown.reduce((most, text) => Math.max(most, text.length), 0),
    text: (row) => shown[codes[row]] || "–",
    saved: (row) => asField(levels[codes[row]][0]),
    sortKeys() {
      const ranks = new Map(shown.toSorted(byName.compare).map((text, rank) => [text, rank]));
      return codes.map((code) => (shown[code] ? ranks.get(shown[code]) : NaN));
    },
    finder(word) {
      const holds = shown.map((text) => folded(text).includes(word));
      return (row) => holds[codes[row]];
    },
  };
}

function asField(text) {
  const safe = FORMULA.test(text) ? `'${text}` : text;
  return /[",\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

class Rows {
  constructor(length, columns, shown = columns) {
    Object.assign(this, { length, columns, shown });
  }

  /** From `Listing.packed`. */
  static unpacked({ length, columns, shown }) {
    const all = columns.map(({ name, numbers, levels, codes }) =>
      levels ? textColumn(name, levels, codes) : numberColumn(name, numbers.split(",")),
    );
    return new Rows(length, all, shown.map((name) => all.find((column) => column.name === name)));
  }

  /** The rows that hold every word of `search`, in `order`. Empty cells go last either way. */
  select(search, order) {
    let rows = Array.from({ length: this.length }, (_, row) => row);
    for (const word of wordsOf(search)) {
      const finders = this.shown.map((column) => column.finder(word));
      rows = rows.filter((row) => finders.some((finds) => finds(row)));
    }
    for (const { column, dir } of order.toReversed()) {
      const [keys, sign] = [this.shown[column].sortKeys(), dir === "asc" ? 1 : -1];
      rows.sort((a, b) => Number.isNaN(keys[a]) - Number.isNaN(keys[b]) || sign * (keys[a] - keys[b]) || 0);
    }
    return rows;
  }

  /** With every column, under the names that the project's files use. */
  asCsv(rows) {
    const header = this.columns.map((column) => asField(column.name));
    const lines = rows.map((row) => this.columns.map((column) => column.saved(row)).join(","));
    return `${header.join(",")}\n${lines.join("\n")}\n`;
  }
}
