// The panels beside the timeline: why a finding saves what it does, and what a step waited for.

const MOST_LISTED = 6;
const BRIEF_WAIT = 50e6; // A build tool takes about this long to start a step.

const selectedFinding = () => data.findings[view.finding - 1];

function fillPanel(panel, heading, closing, ...content) {
  const close = link(closing, "Close");
  panel.replaceChildren(element("header", "", element("h3", "", ...heading), close), ...content);
}

function listed(heading, items, entryOf, count = items.length) {
  const shown = items.slice(0, MOST_LISTED);
  const list = figureList(shown.map(entryOf));
  if (items.length > shown.length) {
    const more = element("details", "", element("summary", "", `${formatCount(count - shown.length)} more`));
    const rest = () => figureList(items.slice(shown.length).map(entryOf), count - items.length);
    more.addEventListener("toggle", () => more.append(rest()), { once: true });
    return element("div", "", element("h4", "", heading), list, more);
  }
  if (count > shown.length) list.append(element("li", "quiet", `and ${formatCount(count - shown.length)} more`));
  return element("div", "", element("h4", "", heading), list);
}

function rowsBehind(finding) {
  const isNamed = ({ name }) => finding.rows.some((each) => name === each || name.endsWith(`/${each}`));
  const rows = rowsIn(data.groups[finding.by]?.all.rows ?? []).filter(isNamed);
  if (rows.length === 0) return "";
  const beside = finding.by === "header" ? ", with what they include" : "";
  return listed(`${GROUPS[finding.by][0]}: ${COST} in the whole build${beside}`, rows, (row) => {
    const place = element("span", "place", row.location);
    return [[rowLink(finding.by, row.name), place], cost(row.withChildren || row.cost)];
  });
}

function drawEvidence() {
  const finding = selectedFinding();
  find("#evidence").hidden = !finding;
  if (!finding) return;
  const touched = finding.steps.filter(([id]) => stepsById.has(id));
  const entryOf = ([id, saved]) => {
    const step = stepsById.get(id);
    return [stepLink(step), saved > 0 ? `${roughTime(saved)} of ${time(step.cpu)}` : "waits less"];
  };
  const amount = (value) => (value < 1e6 ? "no" : `about ${roughTime(value)} of`);
  const outcome =
    `The change touches ${counted(finding.stepCount, "step")}, marked below. A replay with it on ` +
    `${counted(data.cores, "core")} saves ${amount(finding.wall)} wall time and ${amount(finding.cpu)} CPU time.`;
  fillPanel(
    find("#evidence"),
    [`Finding ${view.finding}: ${finding.subject}`],
    { finding: null },
    element("p", "", outcome),
    element("div", "columns", listed("Steps: CPU time saved", touched, entryOf, finding.stepCount), rowsBehind(finding)),
  );
}

function factsOfStep(step) {
  const facts = [
    ["Starts at", time(step.start)],
    ["Wall time", time(step.wall)],
    ["CPU time", `${time(step.cpu)} (${percent(step.cpu, data.cost, 1)} of the build)`],
    ["Slack", "onPath" in step ? "none: it is on the critical path" : time(step.slack ?? 0)],
  ];
  return step.memory > 0 ? [...facts, ["Memory", formatBytes(step.memory)]] : facts;
}

function howItStarted(step) {
  const [last] = step.waits;
  const delay = step.start - (last?.until ?? 0);
  const reason = step.reason ? `It ran because ${step.reason}. ` : "";
  const needs = last ? `The last that it needed was ${last.isEarly ? "the metadata of " : ""}${last.needed.label}` : "It needed no step that ran";
  return `${reason}${needs}${delay > BRIEF_WAIT ? `, and it waited ${time(delay)}${last ? " more" : ""} for its turn` : ""}.`;
}

function drawStep() {
  const step = selectedStep();
  find("#step").hidden = !step;
  find("#timeline-note").hidden = !!step;
  if (!step) return;
  const facts = factsOfStep(step).map(([name, value]) => {
    return element("div", "", element("dt", "", TERMS[name] ? term(name) : name), element("dd", "", value));
  });
  const awaited = (wait) => [stepLink(wait.needed), `${wait.isEarly ? "metadata" : "done"} at ${time(wait.until)}`];
  const waiting = (wait) => [stepLink(wait.step), `starts at ${time(wait.step.start)}`];
  const waiters = step.waiters.toSorted((a, b) => a.step.start - b.step.start);
  const wasLast = (wait) => wait === wait.step.waits[0];
  const lists = [
    ["awaited", "Waited for", step.waits, awaited, step.needCount],
    ["waiting", "Held up, as the last that they needed", waiters.filter(wasLast), waiting],
    ["waiting", "Also needed by", waiters.filter((wait) => !wasLast(wait)), waiting],
  ].flatMap(([className, ...list]) => (list[1].length > 0 ? Object.assign(listed(...list), { className }) : []));
  const code = step.run && data.groups.label ? linkTo(step.run.name, "See where its time went") : "";
  fillPanel(
    find("#step"),
    [step.label],
    { run: null, step: null, frame: null },
    element("dl", "", ...facts),
    element("p", "", howItStarted(step), step.waiters.length === 0 ? " Nothing waited for it. " : " ", code),
    element("div", "columns", ...lists),
  );
}
