// Bar charts. They are plain elements, so that no label is ever dropped or cut short.
const PALETTE = ["#3a7bd5", "#e8833a", "#35a873", "#b562c9", "#d4526e", "#2fa7b8", "#9a8f2f", "#7d8794"];
const colourAt = (index) => PALETTE[index % PALETTE.length];

// A chart with nothing to show hides its section.
function showSection(id, note, isUseful) {
  element(id).closest("section").hidden = !isUseful;
  element(`${id}-note`).textContent = note;
  return isUseful;
}

// A row has a label and some bars, each with a value, a text and a colour.
function showBars(id, note, rows, leastScale = 0) {
  const scale = rows.flatMap((row) => row.bars).reduce((most, bar) => Math.max(most, bar.value ?? 0), leastScale);
  const barOf = ({ value, text, colour, tone = "" }) => {
    const fill = make("i", { hidden: !value });
    Object.assign(fill.style, { width: `${(100 * value) / scale}%`, background: colour });
    return make("div", { className: "bar" }, fill, make("span", { className: tone }, text));
  };
  showSection(id, note, rows.length > 0);
  element(id).replaceChildren(...rows.flatMap((row) =>
    [make("div", { className: row.isChosen ? "chosen" : "" }, row.label), make("div", {}, ...row.bars.map(barOf))]));
}

function timeBar(each, bestNs, colour, suffix = "") {
  if (!each.median) return { text: verdictText(each) + suffix, tone: each.verdict };
  return { value: each.median, colour, text: marked(each, `${timeText(each.median)} \u00B7 ${ratioText(each.median / bestNs)}${suffix}`) };
}

function showRanked({ chosen }) {
  const cases = chosen.run.problems.get(chosen.problem);
  const [{ median, ceiling }] = cases;
  const rows = cases.map((each) => ({ label: caseLink(each, each.rank ? `${each.rank}. ${each.label}` : each.label),
    isChosen: each === chosen, bars: [timeBar(each, median, colourAt(0))] }));
  if (ceiling) rows.unshift({ label: "ceiling", bars: [{ value: ceiling, text: timeText(ceiling), colour: PALETTE.at(-1) }] });
  showBars("ranked", `${chosen.about}. Median times, and their ratios to the best.`, rows);
}

// The chosen run, the one that it is compared with, and the newest of each other device.
const runsInView = ({ run, against }) => [...new Set([run, against, ...othersOf(run)])].filter(Boolean);

function showDevices(view) {
  const { chosen } = view;
  const shown = runsInView(view);
  const cases = shown.flatMap((run) => run.problems.get(chosen.problem) ?? []).filter((each) => isSameWork(each, chosen));
  const bestNs = cases.reduce((best, each) => Math.min(best, each.median ?? best), Infinity);
  const rows = [...groupBy(cases, (each) => each.label)].map(([label, own]) =>
    ({ label, isChosen: label === chosen.label, bars: own.map((each) => timeBar(each, bestNs, colourAt(shown.indexOf(each.run)), ` \u00B7 ${each.run.name}`)) }));
  showBars("devices", `${chosen.title}. Median times, and their ratios to the best of all.`, cases.some((each) => each.run !== view.run) ? rows : []);
}

// Runs on one model of card share the lowest of their ceilings, so the longer bar is the faster.
function showShares(view) {
  const MOST = 20;
  const all = [...view.run.problems.values()].map(([best]) => best).filter((best) => best.share);
  const first = Math.floor(Math.max(all.findIndex((best) => best.problem === view.chosen.problem), 0) / MOST) * MOST;
  const shown = runsInView(view);
  const rows = all.slice(first, first + MOST).map((best) => {
    const cases = shown.map((run) => run.problems.get(best.problem)?.[0]).filter((each) => each?.share && isSameWork(each, best));
    const bars = cases.map((each) => {
      const alike = cases.filter(({ run }) => run.model === each.run.model && run.cache === each.run.cache);
      const value = (100 * Math.min(...alike.map(({ ceiling }) => ceiling))) / each.median;
      return { value, colour: colourAt(shown.indexOf(each.run)), text: marked(each, shareText(value) + (shown.length > 1 ? ` \u00B7 ${each.run.name}` : "")) };
    });
    return { label: caseLink(best, best.title), isChosen: best.problem === view.chosen.problem, bars };
  });
  const part = all.length > MOST ? ` These are workloads ${first + 1} to ${first + rows.length} of ${all.length}.` : "";
  showBars("shares", `The fastest variant of each workload; longer is better. Runs on one model of card share their lowest ceiling.${part}`, rows, 100);
}
