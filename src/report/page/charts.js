// One function for each chart. Each takes the chosen case.
const PALETTE = ["#3a7bd5", "#e8833a", "#35a873", "#b562c9", "#d4526e", "#2fa7b8", "#9a8f2f", "#7d8794"];
const colourAt = (index) => PALETTE[index % PALETTE.length];
const themeColour = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);
const axis = (text, more) => ({ title: { display: true, text }, ...more });
const timeAxis = (text, more) => axis(text, { ticks: { callback: timeText }, ...more });
const noLegend = { legend: { display: false } };

// A chart with nothing to show hides its section.
function draw(id, note, isUseful, type, data, options) {
  const canvas = element(id);
  Chart.getChart(canvas)?.destroy();
  canvas.closest("section").hidden = !isUseful;
  element(`${id}-note`).textContent = note;
  if (!isUseful) return;
  Chart.defaults.color = themeColour("--faint");
  Chart.defaults.borderColor = themeColour("--line");
  new Chart(canvas, { type, data, options: { animation: false, maintainAspectRatio: false, ...options } });
}

// A point whose verdict is doubtful is a large triangle.
function curve(label, index, cases, pointOf) {
  return {
    label,
    data: cases.map(pointOf),
    borderColor: colourAt(index),
    backgroundColor: colourAt(index),
    pointStyle: cases.map((each) => (each.verdict.endsWith("unsteady") ? "triangle" : "circle")),
    pointRadius: cases.map((each) => (each.verdict.endsWith("unsteady") ? 7 : 3)),
  };
}

function drawRanked(chosen) {
  const cases = chosen.run.problems.get(chosen.problem);
  const labels = cases.map((each) =>
    marked(each, each.median ? `${each.rank}. ${each.label}  ${timeText(each.median)}` : each.label));
  const data = cases.map((each) => each.median ?? null);
  const backgroundColor = cases.map((each) => (each === chosen ? colourAt(0) : `${colourAt(0)}77`));
  if (cases[0].ceiling) {
    labels.unshift(`ceiling  ${timeText(cases[0].ceiling)}`);
    data.unshift(cases[0].ceiling);
    backgroundColor.unshift(PALETTE.at(-1));
  }
  draw("ranked", chosen.about, true, "bar", { labels, datasets: [{ data, backgroundColor, maxBarThickness: 34 }] },
    { indexAxis: "y", plugins: noLegend, scales: { x: timeAxis("median time; shorter is better") } });
}

function drawSizes(chosen) {
  const family = chosen.family;
  const cases = chosen.run.cases
    .filter((each) => each.ceiling && each.items > 0 && each.workload === chosen.workload && each.family === family)
    .sort((a, b) => a.items - b.items);
  const datasets = [...groupBy(cases, (each) => each.label)].map(([label, own], index) =>
    curve(label, index, own, (each) => ({ x: each.items, y: each.bandwidth })));
  const sizes = [...groupBy(cases, (each) => each.items).values()].map(([first]) => first);
  datasets.push({
    label: "ceiling",
    data: sizes.map((each) => ({ x: each.items, y: each.bytes / each.ceiling })),
    borderColor: themeColour("--ink"), backgroundColor: "transparent",
    borderDash: [6, 4], borderWidth: 1.5, pointRadius: sizes.length > 1 ? 0 : 5,
  });
  const atTheSizes = (scale) => { scale.ticks = sizes.map((each) => ({ value: each.items })); };
  draw("sizes", `${family}; triangles are unsteady`, cases.length > 0, "line", { datasets }, {
    scales: {
      x: axis("items", { type: "logarithmic", afterBuildTicks: atTheSizes, ticks: { callback: countText } }),
      y: axis("GB/s", { beginAtZero: true }),
    },
  });
}

function drawSamples(chosen) {
  const samples = [...(chosen.samples ?? [])].sort((a, b) => a - b);
  const BINS = 24;
  const width = Math.max((samples.at(-1) - samples[0]) / (BINS - 1), 1);
  const data = new Array(BINS).fill(0);
  for (const ns of samples) ++data[Math.round((ns - samples[0]) / width)];
  // Enough digits to tell neighbouring bins apart.
  const digits = Math.max(Math.ceil(-Math.log10(100 * width / chosen.median)) || 0, 0);
  const percent = new Intl.NumberFormat("en", { style: "percent", minimumFractionDigits: digits, signDisplay: "exceptZero" });
  const labels = data.map((_, bin) => percent.format((samples[0] + bin * width) / chosen.median - 1));
  const note = chosen.median &&
    `${marked(chosen, chosen.label)}: ${samples.length} samples, median ${timeText(chosen.median)} \u00B1 ${timeText(chosen.margin)}`;
  draw("samples", note, samples.length > 0, "bar", { labels, datasets: [{ data, backgroundColor: colourAt(0) }] },
    { plugins: noLegend, scales: { x: axis("against the median"), y: axis("samples", { ticks: { precision: 0 } }) } });
}

// Bars for each device's latest run. A doubtful or missing value is named in its label.
function deviceBars(names, nameText, caseOf, valueOf) {
  const doubts = (name) => latestRuns.map((run) => caseOf(run, name)?.verdict)
    .filter((verdict) => verdict && verdict !== "ok" && verdict !== "noisy");
  return {
    labels: names.map((name) => [nameText(name), ...new Set(doubts(name).map((verdict) => `[${verdict}]`))].join(" ")),
    datasets: latestRuns.map((run, index) => ({
      label: run.device,
      data: names.map((name) => valueOf(caseOf(run, name) ?? {}) ?? null),
      backgroundColor: colourAt(index),
      maxBarThickness: 30,
    })),
  };
}

function drawDevices(chosen) {
  const casesIn = (run) => run.problems.get(chosen.problem) ?? [];
  const labels = [...new Set(latestRuns.flatMap(casesIn).map((each) => each.label))];
  const data = deviceBars(labels, (label) => label,
    (run, label) => casesIn(run).find((each) => each.label === label), (each) => each.median);
  draw("devices", chosen.problem, latestRuns.length > 1, "bar", data,
    { indexAxis: "y", scales: { x: timeAxis("median time; shorter is better") } });
}

function drawHistory(chosen) {
  const caseIn = (run) => run.problems.get(chosen.problem)?.find((each) => each.id === chosen.id && each.median);
  const series = [...devices].map(([name, own]) => [name, own.map(caseIn).filter(Boolean)]);
  const datasets = series.map(([name, cases], index) =>
    curve(name, index, cases, (each) => ({ x: each.run.started, y: each.median })));
  const labels = [...new Set(runs.map((run) => run.started))].sort();
  draw("history", chosen.id, series.some(([, cases]) => cases.length > 1), "line", { labels, datasets },
    { scales: { x: axis("start of the run"), y: timeAxis("median time") } });
}

function drawShares(chosen) {
  const MOST = 60;
  const all = [...chosen.run.problems].filter(([, cases]) => cases[0].share).map(([problem]) => problem);
  const first = Math.floor(Math.max(all.indexOf(chosen.problem), 0) / MOST) * MOST;
  const problems = all.slice(first, first + MOST);
  const data = deviceBars(problems, problemText, (run, problem) => run.problems.get(problem)?.[0], (each) => each.share);
  element("shares").parentElement.style.height = `${90 + problems.length * (12 + 7 * latestRuns.length)}px`;
  const part = all.length > MOST ? `; workloads ${first + 1} to ${first + problems.length} of ${all.length}` : "";
  draw("shares", `The fastest variant of each workload, on each device${part}`, problems.length > 0, "bar", data, {
    indexAxis: "y",
    scales: { x: axis("% of the ceiling; longer is better", { suggestedMax: 100 }), y: { ticks: { autoSkip: false } } },
  });
}

const CHARTS = [drawRanked, drawSizes, drawSamples, drawDevices, drawHistory, drawShares];
