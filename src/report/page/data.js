// The runs, and ways of looking into them. Text from them reaches the page only as textContent.
const element = (id) => document.getElementById(id);
const runs = JSON.parse(element("data").textContent);

function groupBy(list, keyOf) {
  const groups = new Map();
  for (const item of list) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

for (const run of runs) {
  for (const each of run.cases) {
    each.run = run;
    if (each.ceiling) {
      each.bandwidth = each.bytes / each.median;
      each.share = (100 * each.ceiling) / each.median;
    }
  }
  run.problems = groupBy(run.cases, (each) => each.problem);
}

// Each device's runs, oldest first.
const devices = groupBy(runs, (run) => run.device);
for (const series of devices.values()) series.sort((a, b) => a.started.localeCompare(b.started));
const latestRuns = [...devices.values()].map((series) => series.at(-1));

function scaled(value, step, units) {
  let unit = 0;
  for (; value >= step && unit + 1 < units.length; ++unit) value /= step;
  return `${Number(value.toPrecision(value < 100 ? 3 : 4))}${units[unit]}`;
}

const timeText = (ns) => scaled(ns, 1000, [" ns", " \u00B5s", " ms", " s"]);
const countText = (count) => scaled(count, 1024, ["", " Ki", " Mi", " Gi"]);
const marked = (each, text) => (each.verdict === "ok" ? text : `${text} [${each.verdict}]`);

const titles = new Map(runs.flatMap((run) => run.cases.map((each) => [each.problem, each.title])));

// With powers of two as people write them.
function problemText(problem) {
  return titles.get(problem).replace(/=(\d{4,})/g, (whole, digits) =>
    Number.isInteger(Math.log2(digits)) ? `=2^${Math.log2(digits)}` : whole);
}
