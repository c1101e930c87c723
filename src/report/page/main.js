// The controls, which change the address, and the page, which follows it.
function offer(id, items, selected, textOf, changesOf) {
  const options = document.createDocumentFragment();
  for (const item of items) options.append(new Option(textOf(item), "", false, item === selected));
  const select = element(id);
  select.replaceChildren(options);
  select.parentElement.hidden = items.length < 2;
  select.onchange = () => changeView(changesOf(items[select.selectedIndex]));
}

function showControls({ run, against, chosen }) {
  const newestFirst = byAge.toReversed();
  const variants = run.problems.get(chosen.problem);
  offer("run", newestFirst, run, ({ name }) => name, ({ index }) => ({ run: index, against: undefined }));
  offer("against", [...newestFirst.filter((other) => other !== run), undefined], against,
    (other) => other?.name ?? "nothing", (other) => ({ against: other?.index ?? "none" }));
  offer("problem", [...run.problems.values()], variants, ([{ title }]) => title, ([{ problem }]) => ({ problem }));
  offer("variant", variants, chosen, (each) => marked(each, each.label), ({ problem, label }) => ({ problem, variant: label }));
}

function show() {
  const focused = document.activeElement?.id;
  const view = currentView();
  for (const showPart of [showControls, showSummary, showRanked, drawSizes, showDevices, drawSamples, drawHistory, showShares, showCases]) {
    showPart(view);
  }
  if (focused) element(focused)?.focus({ preventScroll: true });
}

const theme = document.documentElement.classList;
theme.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);

if (byAge.length === 0) {
  document.querySelector("main").textContent = "These results hold no case.";
} else {
  element("theme").onclick = () => {
    theme.toggle("dark");
    show();
  };
  element("filter").oninput = ({ target }) => changeView({ filter: target.value }, true);
  element("doubtful").onchange = ({ target }) => changeView({ doubtful: target.checked ? "yes" : undefined });
  addEventListener("hashchange", show);
  show();
  if (addressKeys().has("problem")) element("details").scrollIntoView();
}
