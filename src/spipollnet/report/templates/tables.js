// DataTables draws the headings, the search box and the pages. It asks `Rows` for one page at a
// time, as it would ask a server.
const PAGE_LENGTHS = [...(matchMedia("(max-width: 40rem)").matches ? [5] : []), 15, 100, 1000]; // a phone's rows are tall
const FEWEST_PRINTED = 5;
const MOST_PRINTED = 12;
const UNTOUCHED = { search: "", order: [], start: 0, length: PAGE_LENGTHS[0], isWide: false };
const WORDING = {
  search: "Search",
  searchPlaceholder: "Name, family or word",
  lengthMenu: "_MENU_ a page",
  info: "Rows _START_ to _END_ of _TOTAL_",
  infoEmpty: "No row",
  infoFiltered: "found among _MAX_",
  zeroRecords: "No row holds these words.",
  emptyTable: "No row.",
  paginate: { previous: "Previous", next: "Next" },
};

const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const fullHeading = (column) => column.heading + (column.hasInterval ? " (95% interval)" : "");

function save(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv;charset=utf-8" }));
  make("a", { href, download: document.body.dataset.prefix + name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** One table, drawn from one `view`, which `memory` keeps under `key`. */
class TableView {
  /** `element` is a table with its headings. `cellOf` may put a control in place of a cell's text. */
  constructor(element, rows, { name, key = `table ${name}`, file, cellOf = (text) => text }) {
    Object.assign(this, { element, rows, key, file, cellOf, view: UNTOUCHED, isRestoring: true });
    this.saver = button("", () => {
      const part = this.selected.length < rows.length ? "_selection" : "";
      save(`${name}${part}.csv`, rows.asCsv(this.selected, this.view.isWide));
    });
    this.widener = button("All columns", () => this.change({ isWide: !this.view.isWide }));
    this.widener.hidden = rows.columns.every((column) => column.isBrief);
    this.offers = make("p", { className: "offers", role: "status" });
    this.excerpt = make("p", { className: "excerpt" });
    this.table = this.build();
    this.isRestoring = false;
    this.restore();
  }

  build() {
    const { element, rows } = this;
    const isLong = rows.length > PAGE_LENGTHS[0];
    const tools = make("div", { className: "tools" }, this.widener, this.saver);
    element.querySelectorAll("th").forEach((heading, k) => {
      heading.style.setProperty("--letters", rows.columns[k].letters ?? 0);
      if (rows.columns[k].hasInterval) heading.append(" ", make("span", { className: "interval" }, "(95% interval)"));
    });
    const table = new DataTable(element, {
      serverSide: true,
      ajax: (request, reply) => this.answer(request, reply),
      searchDelay: 150,
      autoWidth: false,
      order: [],
      pageLength: PAGE_LENGTHS[0],
      lengthMenu: PAGE_LENGTHS,
      columns: rows.columns.map((column, k) => ({
        data: null,
        defaultContent: "",
        className: `${column.isNumber ? "number" : "text"}${column.isBrief ? "" : " extra"}`,
        orderSequence: column.isNumber ? ["desc", "asc", ""] : ["asc", "desc", ""],
        createdCell: (cell, _, { row }) => this.fill(cell, row, k),
      })),
      createdRow: (line, { isPrinted }) => line.classList.toggle("unprinted", !isPrinted),
      layout: {
        topStart: isLong ? "search" : null,
        topEnd: isLong ? tools : null,
        bottomStart: isLong ? ["info", "pageLength"] : tools,
        bottomEnd: isLong ? { paging: { type: "simple" } } : null,
      },
      language: WORDING,
    });
    const scroller = element.parentElement;
    Object.assign(scroller, { tabIndex: 0, role: "group" }).classList.add("scroller");
    scroller.setAttribute("aria-labelledby", element.getAttribute("aria-labelledby"));
    scroller.before(this.offers);
    scroller.after(this.excerpt);

    // DataTables makes its paging buttons anew for each page, which would drop the keyboard's focus.
    const container = table.table().container();
    let pressed;
    table.on("preDraw", () => void (pressed = container.contains(document.activeElement) && document.activeElement.dataset.dtIdx));
    table.on("draw", () => void (pressed && container.querySelector(`[data-dt-idx="${pressed}"]`).focus()));
    return table;
  }

  fill(cell, row, k) {
    const column = this.rows.columns[k];
    const [value, interval] = column.texts(row);
    const content = make("span", {}, this.cellOf(value, row, k));
    if (interval) content.append(" ", make("span", { className: "interval" }, interval));
    cell.append(content);
    cell.dataset.heading = fullHeading(column); // a narrow screen shows it beside the cell
    cell.classList.toggle("blank", value === "–");
    cell.classList.toggle("name", Boolean(column.isTaxon));
  }

  answer({ draw, search, order, start, length }, reply) {
    const { rows } = this;
    const asked = { search: search.value, order: order.map(({ column, dir }) => [column, dir]), isWide: this.view.isWide };
    if (!isSame(asked, this.asked)) {
      Object.assign(this, { asked, selected: rows.select(asked) });
      this.offers.replaceChildren(...this.offered(asked));
    }
    this.view = { ...this.view, ...asked, start, length };
    if (!this.isRestoring) memory.keep({ [this.key]: this.view });

    const page = this.selected.slice(start, start + length);
    const printed = this.printed(page.length);
    this.element.classList.toggle("wide", asked.isWide);
    this.widener.ariaPressed = asked.isWide;
    this.saver.textContent = `Save ${counted(this.selected.length, "row")} as CSV`;
    this.excerpt.textContent = [
      asked.search && `A search for “${asked.search}”.`,
      0 < printed && printed < rows.length && `Rows ${grouped(start + 1)} to ${grouped(start + printed)} of ${grouped(this.selected.length)}.`,
      printed < rows.length && this.file && `All are in ${this.file}.`,
    ].filter(Boolean).join(" ");
    const data = page.map((row, k) => ({ row, isPrinted: k < printed }));
    reply({ draw, data, recordsTotal: rows.length, recordsFiltered: this.selected.length });
  }

  /** How many rows go on paper: the page that the reader chose, or else the few that lead. */
  printed(onScreen) {
    if (!isSame({ ...this.view, isWide: false }, UNTOUCHED) || this.rows.length <= MOST_PRINTED) return onScreen;
    const { leading } = this.rows;
    return leading <= MOST_PRINTED ? Math.min(Math.max(FEWEST_PRINTED, leading), onScreen) : FEWEST_PRINTED;
  }

  /** Other names if the search found nothing, or one taxon alone if it found others too. */
  offered({ search, isWide }) {
    if (!search) return [];
    const take = (text) => {
      this.change({ search: text, start: 0 });
      this.table.table().container().querySelector("input").focus();
    };
    if (!this.selected.length) return offered(namesLike(search, this.rows.names()), take);
    const named = this.rows.names().find(({ whole }) => whole === folded(search));
    const exactly = named && `"${named.text.replace(QUOTES, "")}"`;
    const isNarrower = named && this.rows.select({ search: exactly, isWide }).length < this.selected.length;
    return isNarrower ? [button(`Only ${named.text}`, () => take(exactly))] : [];
  }

  change(changes) {
    memory.keep({ [this.key]: { ...this.view, ...changes } });
    this.restore();
  }

  restore() {
    const view = memory.state[this.key] ?? UNTOUCHED;
    if (isSame(view, this.view)) return;
    Object.assign(this, { view, isRestoring: true });
    // After a new run, the history may hold a column or a page that the table no longer has.
    const order = view.order.filter(([column]) => column < this.rows.columns.length);
    this.table.search(view.search).order(order).page.len(view.length).draw();
    if (view.start && view.start < this.selected.length) this.table.page(view.start / view.length).draw("page");
    this.isRestoring = false;
  }

  remove() {
    this.table.destroy(true);
  }
}
