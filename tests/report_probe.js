// Runs after the report's own scripts, acts as a user would, and logs what it saw.
(async () => {
  const byId = (id) => document.getElementById(id);
  const texts = (selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent);
  const column = (table, number) => texts(`#${table} td:nth-child(${number})`);
  const choose = (id, text) => {
    byId(id).selectedIndex = [...byId(id).options].findIndex((option) => option.text.includes(text));
    byId(id).dispatchEvent(new Event("change"));
  };
  const chosen = (id) => byId(id).selectedOptions[0].text;
  const filter = (text) => {
    byId("filter").value = text;
    byId("filter").dispatchEvent(new Event("input"));
    return column("cases", 1);
  };
  const navigated = (act) => new Promise((done) => {
    addEventListener("hashchange", done, { once: true });
    act();
  });
  const seen = {};

  seen.opensOn = chosen("run");
  seen.runs = texts("#run option");
  seen.findings = texts("#findings li");
  seen.summary = column("summary", 5);
  seen.firstVerdict = column("summary", 7)[0];
  byId("summary-by-4").click();
  seen.resorted = column("summary", 5);
  seen.history = Chart.getChart("history")?.data.datasets.map(({ label, data }) =>
    [label, ...data.map((point) => point.failure ?? point.interval.map(Math.round).join(" to "))]);
  seen.words = texts("#words dt");

  choose("problem", "size=2^12");
  seen.curves = Chart.getChart("sizes").data.datasets.map(({ label }) => label);
  seen.ticks = Chart.getChart("sizes").scales.x.ticks.map(({ label }) => label);
  const bins = Chart.getChart("samples").data.labels;
  seen.repeatedBins = bins.length - new Set(bins).size;
  seen.shares = texts("#shares .bar").slice(0, 5);
  choose("run", "2030-01-01");
  seen.olderDevices = texts("#devices .bar")[0];
  seen.olderShare = texts("#shares .bar")[0];
  seen.address = location.hash;
  await navigated(() => history.back());
  seen.afterBack = [chosen("run"), texts("#devices .bar")[0]];

  await navigated(() => { location.hash = "#run=0&problem=many"; });
  seen.ranked = texts("#ranked a");
  seen.rankedBars = texts("#ranked .bar").slice(0, 3);

  seen.wrong = filter("WRONG");
  seen.byNumber = filter("7.77 us");
  filter("cub");
  byId("cases-by-0").focus();
  byId("cases-by-0").click();
  seen.sorted = column("cases", 1);
  seen.keepsFocus = document.activeElement.id;
  const link = document.querySelector("#cases a");
  seen.takeKeys = [link, byId("cases-by-0")].map((each) => each.tabIndex >= 0);
  await navigated(() => link.click());
  seen.opened = [chosen("run"), chosen("problem")];

  filter("");
  seen.width = innerWidth;
  seen.overflows = document.documentElement.scrollWidth > innerWidth;
  seen.rowLayout = getComputedStyle(document.querySelector("#cases tbody tr")).display;
  const wasDark = document.documentElement.classList.contains("dark");
  byId("theme").click();
  seen.themed = wasDark !== document.documentElement.classList.contains("dark");
  return seen;
})().catch((error) => ({ error: error.stack })).then((seen) => {
  // As bytes, since each browser quotes text in its own way.
  console.log(`seen:[${new TextEncoder().encode(JSON.stringify(seen))}]:end`);
  close();
});
