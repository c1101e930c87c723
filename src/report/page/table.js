// A table that sorts by any column, and shows a page at a time so that very many rows stay quick.
// A column has a title and the text of a row. It may have a value to sort by, a class and a link.
const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;
const pagesShown = new Map();

// Rows without a value come last either way.
function sortedRows(rows, column, sign) {
  const valueOf = column.value ?? column.text;
  const compare = (a, b) => {
    if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
    return sign * (typeof a === "number" ? a - b : naturalOrder(a, b));
  };
  return rows.map((row) => [valueOf(row), row]).sort(([a], [b]) => compare(a, b)).map(([, row]) => row);
}

function tableCell(column, row) {
  const text = column.text(row) ?? "";
  const className = `${column.isNumber ? "number" : ""} ${column.tone?.(row) ?? ""}`;
  const cell = make("td", { className }, column.opens ? caseLink(column.opens(row), text) : text);
  cell.dataset.title = column.title;
  return cell;
}

// The address holds the order under the table's id: a column's title, after a - if it descends.
function showTable(id, { columns, rows, pageRows, usualOrder, comesFirst = () => false }) {
  const order = addressKeys().get(id) ?? usualOrder;
  const sorted = columns.find(({ title }) => order === title || order === `-${title}`);
  const descends = sorted && order !== sorted.title;
  const inOrder = sorted ? sortedRows(rows, sorted, descends ? -1 : 1) : rows;
  const all = [...inOrder.filter(comesFirst), ...inOrder.filter((row) => !comesFirst(row))];

  const titles = columns.map((column, index) => {
    const onclick = () => changeView({ [id]: column === sorted && !descends ? `-${column.title}` : column.title });
    const title = make("th", { scope: "col", className: column.isNumber ? "number" : "" },
      make("button", { type: "button", id: `${id}-by-${index}`, onclick }, column.title));
    if (column === sorted) title.setAttribute("aria-sort", descends ? "descending" : "ascending");
    return title;
  });
  const pages = pagesShown.get(id) ?? 1;
  const shown = all.slice(0, pages * pageRows);
  const showMore = () => {
    pagesShown.set(id, 4 * pages);
    dispatchEvent(new Event("hashchange"));
  };
  element(id).replaceChildren(
    make("table", {}, make("thead", {}, make("tr", {}, ...titles)),
      make("tbody", {}, ...shown.map((row) => make("tr", {}, ...columns.map((column) => tableCell(column, row)))))),
    make("p", { hidden: shown.length === all.length }, `${shown.length} of ${all.length} rows `,
      make("button", { type: "button", id: `${id}-more`, onclick: showMore }, "Show more")));
}

function numberColumn(title, value, textOf) {
  return { title, value, isNumber: true, text: (row) => (value(row) === undefined ? "" : textOf(value(row))) };
}

const verdictText = (each) => (each.reason ? `${each.verdict}: ${each.reason}` : each.verdict);
