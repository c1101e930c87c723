// The chosen case, and the controls that change it.
let chosen;

function offer(id, items, selected, textOf, onChoice) {
  const options = document.createDocumentFragment();
  for (const item of items) options.append(new Option(textOf(item), "", false, item === selected));
  const select = element(id);
  select.replaceChildren(options);
  select.onchange = () => onChoice(items[select.selectedIndex]);
}

function showTrouble(run) {
  const counts = [...groupBy(run.cases.filter((each) => each.verdict !== "ok"), (each) => each.verdict)];
  const trouble = element("trouble");
  trouble.hidden = counts.length === 0;
  trouble.className = counts.some(([verdict]) => verdict === "wrong" || verdict === "error") ? "wrong" : "skipped";
  trouble.textContent = `In this run: ${counts.map(([verdict, cases]) => `${cases.length} ${verdict}`).join(", ")}.`;
}

function choose(each) {
  chosen = each;
  const { run } = each;
  const rivals = run.problems.get(each.problem);
  const closest = (cases) => cases.find((other) => other.label === each.label) ?? cases[0];
  offer("run", runs.filter((other) => other.cases.length > 0), run, (other) => `${other.device}, ${other.started}`,
    (other) => choose(closest(other.problems.get(each.problem) ?? other.cases)));
  offer("problem", [...run.problems.values()], rivals, (cases) => cases[0].problem, (cases) => choose(closest(cases)));
  offer("variant", rivals, each, (other) => marked(other, other.label), choose);
  element("summary").textContent =
    [run.about, run.cache && `${run.cache} cache`, `commit ${run.commit}`, run.counts].filter(Boolean).join(" \u00B7 ");
  showTrouble(run);
  for (const drawChart of CHARTS) drawChart(each);
}

const theme = document.documentElement.classList;
theme.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
element("theme").onclick = () => {
  theme.toggle("dark");
  if (chosen) choose(chosen);
};
makeTable((each) => {
  choose(each);
  scrollTo(0, 0);
});

// The report opens on the largest problem of the first workload.
const firstCases = runs.find((run) => run.cases.length > 0)?.cases;
if (firstCases) {
  const family = firstCases.filter((each) => each.family === firstCases[0].family);
  choose(family.reduce((best, each) => (each.items > best.items ? each : best)));
} else {
  element("summary").textContent = "These results hold no case.";
}
