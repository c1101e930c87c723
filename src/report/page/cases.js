// The table of every case of every run.
const CASE_COLUMNS = [
  { title: "Case", text: caseText, value: (each) => `${each.problem} ${each.label}`, opens: (each) => each },
  { title: "Run", text: (each) => each.run.name },
  numberColumn("Median", (each) => each.median, timeText),
  numberColumn("GB/s", (each) => each.bandwidth, (value) => value.toFixed(value < 100 ? 2 : 0)),
  numberColumn("Of ceiling", (each) => each.share, shareText),
  { title: "Verdict", text: verdictText, tone: (each) => each.verdict },
];
const allCases = byAge.toReversed().flatMap((run) => run.cases);

// Nobody types a micro sign.
const searchable = (text) => text.toLowerCase().replaceAll("\u00B5", "u");

function showCases({ keys }) {
  const filter = element("filter").value = keys.get("filter") ?? "";
  const onlyDoubtful = element("doubtful").checked = keys.has("doubtful");
  const words = searchable(filter).split(/\s+/).filter(Boolean);
  const textOf = (each) => each.text ??= searchable([each.id, ...CASE_COLUMNS.map(({ text }) => text(each))].join(" "));
  const rows = allCases.filter((each) =>
    (!onlyDoubtful || each.verdict !== "ok") && words.every((word) => textOf(each).includes(word)));
  showTable("cases", { columns: CASE_COLUMNS, rows, pageRows: 50 });
}
