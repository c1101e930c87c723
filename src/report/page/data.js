// The runs, and ways of looking into them. Text from them reaches the page only as text nodes.
const element = (id) => document.getElementById(id);
const runs = JSON.parse(element("data").textContent);

function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function groupBy(list, keyOf) {
  const groups = new Map();
  for (const item of list) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

function timeText(ns) {
  const units = ["ns", "\u00B5s", "ms", "s"];
  let unit = 0;
  for (; ns >= 1000 && unit + 1 < units.length; ++unit) ns /= 1000;
  return `${ns.toFixed((ns < 100) + (ns < 10))} ${units[unit]}`;
}

const ratioText = (ratio, digits = 2) => `${ratio.toFixed(digits)}\u00D7`;
const shareText = (share) => `${share.toFixed(share < 10 ? 1 : 0)}%`;
const dateText = (started) => started.replace("T", " ").replace("Z", "");
const marked = (each, text) => (each.verdict === "ok" ? text : `${text} [${each.verdict}]`);
const caseText = (each) => `${each.title} / ${each.label}`;
const isBroken = (each) => each.verdict === "wrong" || each.verdict === "error";

for (const [index, run] of runs.entries()) {
  run.index = index;
  for (const each of run.cases) {
    each.run = run;
    if (each.ceiling && each.median) {
      each.bandwidth = each.bytes / each.median;
      each.share = (100 * each.ceiling) / each.median;
    }
  }
  run.problems = groupBy(run.cases, (each) => each.problem);  // each with its fastest case first
}

// A series holds the runs of one tool on one card with one kind of cache, oldest first.
const byAge = runs.filter((run) => run.cases.length > 0).sort((a, b) => a.started.localeCompare(b.started));
const allSeries = [...groupBy(byAge, (run) => JSON.stringify([run.device, run.uuid, run.cache])).values()];
for (const series of allSeries) {
  const [{ device, uuid, cache }] = series;
  const alike = allSeries.map(([first]) => first).filter((other) => other.device === device);
  const cards = [...new Set(alike.map((other) => other.uuid))];
  const name = [device, cards.length > 1 && `card ${cards.indexOf(uuid) + 1}`,
    alike.some((other) => other.cache !== cache) && (cache || "not timed")].filter(Boolean).join(", ");
  for (const [age, run] of series.entries()) {
    Object.assign(run, { series, seriesName: name, previous: series[age - 1] });
    run.name = series.length > 1 ? `${name}, ${dateText(run.started)}` : name;
  }
}

const newestRuns = allSeries.map((series) => series.at(-1));
// The newest run of every other series.
const othersOf = (run) => newestRuns.filter((other) => other.series !== run.series);
// What a reader most likely wants a run compared with comes first.
const rivalsOf = (run) =>
  [run.previous, ...othersOf(run).sort((a, b) => b.isPeer - a.isPeer)].filter(Boolean);

// The case of another run that stands for this one. Tuning changes a variant's options, and a peer
// has other variants, so the fastest that fits is taken.
function counterpart(each, run) {
  const cases = run.problems.get(each.problem) ?? [];
  if (run.isPeer !== each.run.isPeer) return cases[0];
  const ofVariant = (all) => all.filter((other) => other.variant === each.variant);
  const [own, theirs] = [ofVariant(each.run.problems.get(each.problem)), ofVariant(cases)];
  return theirs.find((other) => other.id === each.id) ??
    (own.length === 1 || theirs.length === 1 ? theirs[0] : undefined);
}

const isSameWork = (a, b) => !a.work || !b.work || a.work === b.work;
