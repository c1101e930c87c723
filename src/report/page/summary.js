// The first screen: what is wrong, and where the run is slower or faster than another.

// `ratio` is the case's time over the other's.
function comparedRow(each, against) {
  const other = against && counterpart(each, against);
  const row = { each, other };
  if (other && !isSameWork(each, other)) return { ...row, outcome: "other work" };
  if (!each.median || !other?.median) return row;
  const isTie = Math.abs(each.median - other.median) <= each.margin + other.margin;
  const ratio = each.median / other.median;
  return { ...row, ratio, outcome: isTie ? "tie" : ["faster", "slower"][Number(ratio > 1)] };
}

// Runs of one tool meet case by case. Otherwise each workload's fastest variant stands for it.
function comparedRows(run, against) {
  const takesAll = against?.isPeer === run.isPeer;
  const isBest = (each) => run.problems.get(each.problem)[0] === each;
  return run.cases.filter((each) => takesAll || isBest(each) || isBroken(each)).map((each) => comparedRow(each, against));
}

function factorText({ ratio }) {
  const factor = Math.max(ratio, 1 / ratio);
  return ratioText(factor, factor < 1.01 ? 3 : 2);
}

// A line that names its first few cases.
function finding(tone, text, cases, noteOf = () => "") {
  const MOST = 4;
  const links = cases.slice(0, MOST).flatMap((each, index) =>
    [index === 0 ? ": " : "; ", caseLink(each, caseText(each)), noteOf(each)]);
  const rest = cases.length > MOST ? `; and ${cases.length - MOST} more` : "";
  return make("li", { className: tone }, text, make("span", {}, ...links, rest));
}

function brokenFinding(run, where) {
  const broken = run.cases.filter(isBroken);
  const wasRight = (each) => run.previous && counterpart(each, run.previous)?.median;
  const counts = [...groupBy(broken, (each) => each.verdict)].map(([verdict, cases]) => `${cases.length} ${verdict}`);
  return broken.length > 0 && finding("wrong", `${counts.join(", ")} in ${where}`, broken,
    (each) => (wasRight(each) ? " (right in the run before)" : ""));
}

function lostFinding(run) {
  const isLost = (each) => {
    const now = counterpart(each, run);
    return each.median && (!now || now.verdict === "skipped");
  };
  const lost = run.previous?.cases.filter(isLost) ?? [];
  return lost.length > 0 && finding("missing", `${lost.length} timed in the run before, and now missing or skipped`, lost);
}

function speedFinding(run, against) {
  const rows = comparedRows(run, against).filter((row) => row.ratio).sort((a, b) => b.ratio - a.ratio);
  if (rows.length === 0) return false;
  const slower = rows.filter((row) => row.outcome === "slower");
  const faster = rows.filter((row) => row.outcome === "faster");
  const mean = Math.exp(rows.reduce((sum, row) => sum + Math.log(row.ratio), 0) / rows.length);
  const name = against === run.previous ? "the run before" : against.name;
  const text = `Against ${name}: ${factorText({ ratio: mean })} ${mean > 1 ? "slower" : "faster"} by the geometric mean. ` +
    `Of ${rows.length}, faster in ${faster.length} and slower in ${slower.length}`;
  const rowOf = new Map(slower.map((row) => [row.each, row]));
  return finding("", text, [...rowOf.keys()], (each) => ` (${factorText(rowOf.get(each))})`);
}

function summaryColumns(against) {
  const runnerUp = ({ each }) => (each.median ? each.run.problems.get(each.problem).find((other) => other !== each && other.median) : undefined);
  const own = [
    { title: "Workload", text: ({ each }) => each.title, value: ({ each }) => each.problem, opens: ({ each }) => each },
    { title: "Variant", text: ({ each }) => each.label },
    numberColumn("Time", ({ each }) => each.median, timeText),
  ];
  const compared = [
    { title: "Other's time", isNumber: true, value: ({ other }) => other?.median,
      text: ({ other }) => (other?.median ? timeText(other.median) : other?.verdict) },
    { title: "This run is", isNumber: true, value: (row) => row.ratio, tone: (row) => row.outcome,
      text: (row) => (row.ratio && row.outcome !== "tie" ? `${factorText(row)} ${row.outcome}` : row.outcome) },
  ];
  const alone = [
    { title: "Next fastest", text: (row) => runnerUp(row)?.label },
    numberColumn("Lead", (row) => runnerUp(row) && runnerUp(row).median / row.each.median, ratioText),
  ];
  return [...own, ...(against ? compared : alone), numberColumn("Of ceiling", ({ each }) => each.share, shareText),
    { title: "Verdict", text: ({ each }) => verdictText(each), tone: ({ each }) => each.verdict }];
}

function showSummary({ run, against }) {
  element("about").textContent = [run.about, dateText(run.started), run.cache && `${run.cache} cache`,
    `commit ${run.commit}`, run.counts].filter(Boolean).join(" \u00B7 ");
  element("findings").replaceChildren(...[
    brokenFinding(run, "this run"),
    ...newestRuns.filter((other) => other !== run).map((other) => brokenFinding(other, other.name)),
    lostFinding(run),
    ...[...new Set([against, ...rivalsOf(run)])].filter(Boolean).map((other) => speedFinding(run, other)),
  ].filter(Boolean));
  showTable("summary", { columns: summaryColumns(against), rows: comparedRows(run, against), pageRows: 12,
    usualOrder: "-This run is", comesFirst: ({ each }) => isBroken(each) });
}
