// What the page shows is all in its address, so that it can be shared, reloaded and gone back to.
const addressKeys = () => new URLSearchParams(location.hash.slice(1));

function addressWith(changes) {
  const keys = addressKeys();
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined || value === "") keys.delete(key); else keys.set(key, value);
  }
  return `#${keys}`;
}

// Typing leaves no trail for Back to go through.
function changeView(changes, isTyping = false) {
  history[isTyping ? "replaceState" : "pushState"](null, "", addressWith(changes));
  dispatchEvent(new Event("hashchange"));
}

function caseLink(each, text) {
  const href = addressWith({ run: each.run.index, problem: each.problem, variant: each.label });
  return make("a", { href, onclick: () => setTimeout(() => element("details").scrollIntoView()) }, text);
}

// Without a choice: a wrong case, or else the largest problem of the first workload.
function usualCase(run) {
  const sweep = run.cases.filter((each) => each.sweep === run.cases[0].sweep);
  return run.cases.find(isBroken) ?? sweep.reduce((best, each) => (each.position > best.position ? each : best));
}

function currentView() {
  const keys = addressKeys();
  const runAt = (key) => byAge.find((run) => String(run.index) === keys.get(key));
  const run = runAt("run") ?? byAge.findLast((each) => !each.isPeer) ?? byAge.at(-1);
  const asked = runAt("against");
  const usual = keys.get("against") === "none" ? undefined : rivalsOf(run)[0];
  const cases = run.problems.get(keys.get("problem"));
  const chosen = cases?.find((each) => each.label === keys.get("variant")) ?? cases?.[0] ?? usualCase(run);
  return { run, against: asked && asked !== run ? asked : usual, chosen, keys };
}
