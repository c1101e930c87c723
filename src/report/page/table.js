// The table of all cases. It shows a page at a time, so that very many cases stay quick.
const PAGE_ROWS = 200;
const COLUMNS = [
  { title: "Case", value: (each) => each.id },
  { title: "Device", value: (each) => each.run.device },
  { title: "Started", value: (each) => each.run.started },
  { title: "Median", value: (each) => each.median, text: timeText },
  { title: "GB/s", value: (each) => each.bandwidth, text: (value) => value.toFixed(value < 100 ? 2 : 0) },
  { title: "Of ceiling", value: (each) => each.share, text: (value) => `${value.toFixed(1)}%` },
  { title: "Verdict", value: (each) => (each.reason ? `${each.verdict}: ${each.reason}` : each.verdict) },
];

function makeTable(onChoice) {
  const cases = runs.flatMap((run) => run.cases);
  let limit = PAGE_ROWS;

  function rowOf(each) {
    const row = document.createElement("tr");
    for (const column of COLUMNS) {
      const cell = row.insertCell();
      const value = column.value(each);
      cell.textContent = value === undefined ? "" : (column.text?.(value) ?? value);
      if (column.text) cell.className = "number";
    }
    row.lastChild.className = each.verdict;
    row.onclick = () => onChoice(each);
    return row;
  }

  function show() {
    const words = element("filter").value.toLowerCase().split(/\s+/).filter(Boolean);
    const onlyDoubtful = element("doubtful").checked;
    const matching = cases.filter((each) => {
      each.words ??= `${each.id} ${each.run.device} ${each.run.started} ${each.verdict} ${each.reason}`.toLowerCase();
      return (!onlyDoubtful || each.verdict !== "ok") && words.every((word) => each.words.includes(word));
    });
    element("rows").replaceChildren(...matching.slice(0, limit).map(rowOf));
    element("shown").textContent = `(${matching.length} of ${cases.length})`;
    element("more").hidden = matching.length <= limit;
  }

  // Cases without a value come last either way.
  function sortBy(column, title) {
    const sign = title.ariaSort === "ascending" ? -1 : 1;
    for (const other of element("titles").children) other.ariaSort = null;
    title.ariaSort = sign > 0 ? "ascending" : "descending";
    cases.sort((left, right) => {
      const [a, b] = [column.value(left), column.value(right)];
      if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
      return sign * ((a > b) - (a < b));
    });
    show();
  }

  for (const column of COLUMNS) {
    const title = element("titles").appendChild(document.createElement("th"));
    title.textContent = column.title;
    if (column.text) title.className = "number";
    title.onclick = () => sortBy(column, title);
  }
  element("filter").oninput = element("doubtful").onchange = show;
  element("more").onclick = () => { limit += PAGE_ROWS; show(); };
  show();
}
