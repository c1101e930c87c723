// The charts that Chart.js draws.
const themeColour = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);
const axis = (text, more) => ({ title: { display: true, text }, ...more });
const legend = { labels: { usePointStyle: true, boxWidth: 8, boxHeight: 8 } };

function draw(id, note, isUseful, chart) {
  Chart.getChart(id)?.destroy();
  if (!showSection(id, note, isUseful)) return;
  Chart.defaults.color = themeColour("--faint");
  Chart.defaults.borderColor = themeColour("--line");
  new Chart(element(id), { ...chart, options: { animation: false, maintainAspectRatio: false, ...chart.options } });
}

// A point whose time is unsteady is a large triangle.
function curve(label, colour, cases, pointOf) {
  const isUnsteady = cases.map((each) => each.verdict.endsWith("unsteady"));
  return {
    label, data: cases.map(pointOf), borderColor: colour, backgroundColor: colour, borderWidth: 2,
    pointStyle: isUnsteady.map((is) => (is ? "triangle" : "circle")),
    pointRadius: isUnsteady.map((is) => (is ? 7 : 3)),
  };
}

function drawSizes(view) {
  const MOST_VARIANTS = 5;
  const { run, chosen } = view;
  const inSweep = (cases) => cases.filter((each) => each.bandwidth && each.sweep === chosen.sweep).sort((a, b) => a.position - b.position);
  const bestOf = (some) => inSweep([...some.problems.values()].map(([best]) => best));
  const pointOf = (each) => ({ x: each.position, y: each.bandwidth });
  const leaders = [chosen, ...run.problems.get(chosen.problem).slice(0, MOST_VARIANTS)].map((each) => each.label);
  const own = groupBy(inSweep(run.cases).filter((each) => leaders.includes(each.label)), (each) => each.label);
  const datasets = [...own].map(([label, cases], index) => curve(label, colourAt(index), cases, pointOf));
  const others = runsInView(view).slice(1).map(bestOf).filter((cases) => cases.length > 0);
  for (const cases of others) {
    datasets.push({ ...curve(`best of ${cases[0].run.name}`, colourAt(datasets.length), cases, pointOf), borderDash: [2, 3] });
  }
  datasets.push({ label: "ceiling", data: bestOf(run).map((each) => ({ x: each.position, y: each.bytes / each.ceiling })),
    borderColor: themeColour("--ink"), borderDash: [6, 4], borderWidth: 1.5, pointRadius: 0, pointStyle: "line" });

  const sizes = new Map([bestOf(run), ...others].flat().sort((a, b) => a.position - b.position).map((each) => [each.position, each.size]));
  const [least, most] = [[...sizes.keys()].at(0), [...sizes.keys()].at(-1)];
  const x = axis(chosen.axis, {
    type: least > 0 ? "logarithmic" : "linear", min: least, max: most,
    afterBuildTicks: (scale) => { scale.ticks = [...sizes.keys()].map((value) => ({ value })); },
    ticks: { callback: (value) => sizes.get(value) },
  });
  const tooltip = { callbacks: { title: ([item]) => sizes.get(item.parsed.x) } };
  draw("sizes", `${chosen.sweep}: the fastest variants, and the chosen one. Triangles are unsteady.`, sizes.size > 1,
    { type: "line", data: { datasets }, options: { plugins: { legend, tooltip }, scales: { x, y: axis("GB/s", { beginAtZero: true }) } } });
}

function drawSamples({ chosen }) {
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
  draw("samples", note, samples.length > 0, {
    type: "bar", data: { labels, datasets: [{ data, backgroundColor: colourAt(0) }] },
    options: { plugins: { legend: { display: false } },
      scales: { x: axis("against the median"), y: axis("samples", { ticks: { precision: 0 } }) } },
  });
}

// Draws each point's interval, and a line from top to bottom where a run has no time.
const historyMarks = {
  id: "marks",
  afterDatasetsDraw(chart) {
    const { ctx, scales, chartArea } = chart;
    ctx.save();
    for (const [index, dataset] of chart.data.datasets.entries()) {
      for (const point of chart.isDatasetVisible(index) ? dataset.data : []) {
        const x = scales.x.getPixelForValue(point.x);
        const ends = point.failure ? [chartArea.top + 16, chartArea.bottom] : point.interval.map((ns) => scales.y.getPixelForValue(ns));
        ctx.fillStyle = point.failure ? themeColour("--bad") : dataset.borderColor;
        ctx.fillRect(x - 1, ends[0], 2, ends[1] - ends[0]);
        ctx.textAlign = "center";
        ctx.fillText(point.failure ?? "", x, chartArea.top + 10);
      }
    }
    ctx.restore();
  },
};

function drawHistory({ chosen }) {
  const histories = allSeries.filter(([run]) => run.isPeer === chosen.run.isPeer)
    .map((series) => series.map((run) => counterpart(chosen, run)).filter((each) => each && isSameWork(each, chosen)))
    .filter((cases) => cases.length > 1);
  const pointOf = (each) => ({ x: dateText(each.run.started), y: each.median ?? null,
    ...(each.median ? { interval: [each.median - each.margin, each.median + each.margin] } : { failure: each.verdict }) });
  const datasets = histories.map((cases, index) => curve(cases[0].run.seriesName, colourAt(index), cases, pointOf));
  const points = datasets.flatMap(({ data }) => data);
  const labels = [...new Set(points.map(({ x }) => x))].sort();
  const ends = points.flatMap(({ interval }) => interval ?? []);
  const y = axis("median time", { ticks: { callback: timeText }, suggestedMin: 0.97 * Math.min(...ends), suggestedMax: 1.03 * Math.max(...ends) });
  draw("history", `${caseText(chosen)}, with 95% intervals.`, ends.length > 0, {
    type: "line", data: { labels, datasets }, plugins: [historyMarks],
    options: { plugins: { legend }, scales: { x: axis("start of the run, in UTC", { offset: true }), y } },
  });
}
