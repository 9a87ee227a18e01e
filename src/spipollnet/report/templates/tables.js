// DataTables draws the headings, the search box and the pages. It asks `Rows` for one page at a
// time, as it would ask a server.
const PAGE_LENGTHS = [15, 100, 1000];
const MOST_PRINTED_ROWS = 600; // a row for each of Spipoll's insects
const ROWS_OF_PRINTED_EXCERPT = 40;

function save(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv;charset=utf-8" }));
  make("a", { href, download: document.body.dataset.prefix + name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** `element` is a table with its headings. `cellOf` may put a control in place of a cell's text. */
function showTable(element, rows, { name, file, cellOf = (text) => text }) {
  const isLong = rows.length > PAGE_LENGTHS[0];
  const excerpt = make("p", { className: "excerpt" });
  let [asked, selected] = [];
  const saver = button("", () => save(`${name}${selected.length < rows.length ? "_selection" : ""}.csv`, rows.asCsv(selected)));

  function answer({ draw, search, order, start, length }, reply) {
    const question = JSON.stringify([search.value, order]);
    if (question !== asked) [asked, selected] = [question, rows.select(search.value, order)];
    saver.textContent = `Save ${counted(selected.length, "row")} as CSV`;
    const data = selected.slice(start, start + length).map((row) => ({ row }));
    reply({ draw, data, recordsTotal: rows.length, recordsFiltered: selected.length });
  }

  const table = new DataTable(element, {
    serverSide: true,
    ajax: answer,
    searchDelay: 150,
    autoWidth: false,
    order: [],
    pageLength: PAGE_LENGTHS[0],
    lengthMenu: PAGE_LENGTHS,
    columns: rows.shown.map((column, k) => ({
      data: null,
      defaultContent: "",
      className: column.isNumber ? "number" : "text",
      orderSequence: column.isNumber ? ["desc", "asc", ""] : ["asc", "desc", ""],
      createdCell: (cell, _, { row }) => cell.append(cellOf(column.text(row), row, k)),
    })),
    layout: {
      topStart: isLong ? "search" : null,
      topEnd: isLong ? saver : null,
      bottomStart: isLong ? ["info", "pageLength"] : saver,
      bottomEnd: isLong ? { paging: { type: "simple" } } : null,
    },
    language: {
      search: "Search",
      lengthMenu: "_MENU_ a page",
      info: "Rows _START_ to _END_ of _TOTAL_",
      infoEmpty: "No row",
      infoFiltered: "found among _MAX_",
      zeroRecords: "No row holds these words.",
      emptyTable: "No row.",
      paginate: { previous: "Previous", next: "Next" },
    },
  });
  element.querySelectorAll("th").forEach((heading, k) => heading.style.setProperty("--letters", rows.shown[k].letters ?? 0));
  const scroller = element.parentElement;
  Object.assign(scroller, { tabIndex: 0, role: "group" }).classList.add("scroller");
  scroller.setAttribute("aria-labelledby", element.getAttribute("aria-labelledby"));
  scroller.after(excerpt);

  let onScreen;
  return {
    /** Every row that the search finds, unless they would fill a book. */
    spread() {
      onScreen ??= table.page.info();
      const isCut = selected.length > MOST_PRINTED_ROWS;
      table.page.len(isCut ? ROWS_OF_PRINTED_EXCERPT : MOST_PRINTED_ROWS).draw();
      excerpt.textContent = [
        table.search() && `Only the rows found by a search for “${table.search()}”.`,
        isCut && `The first ${ROWS_OF_PRINTED_EXCERPT} of ${counted(selected.length, "row")}. All are in ${file}.`,
      ].filter(Boolean).join(" ");
    },
    fold() {
      if (!onScreen) return;
      table.page.len(onScreen.length).page(onScreen.page).draw("page");
      onScreen = undefined;
    },
    remove: () => table.destroy(true),
  };
}
