// The first screen: the build's figures, any warnings, and what to change.

const FIRST_FINDINGS = 6;

function drawHeadlines() {
  const add = (name, value, ...note) => {
    const parts = [element("dd", "value", value), element("dd", "quiet", ...note)];
    find("#headlines").append(element("div", "", element("dt", "", TERMS[name] ? term(name) : name), ...parts));
  };
  const count = data.stepCount ? counted(data.stepCount, "step") : counted(data.runCount, RUN);
  if (data.wall) add("Wall time", time(data.wall), `for ${count}`);
  add(data.costName, cost(data.cost), data.isEstimate ? "estimated, over all cores" : "over all cores");
  if (!data.cores) return;
  const used = Math.min(data.coresUsed ?? 0, 100);
  add("Cores in use", `${used.toFixed(0)}%`, meter(used, 100), `of ${counted(data.cores, "core")}`);
  const share = percent(Math.min(data.pathTime, data.wall), data.wall);
  add("Critical path", time(data.pathTime), meter(data.pathTime, data.wall), `${share} of the wall time`);
}

function drawWarnings() {
  const box = find("#warnings");
  const unlisted = data.warningCount - data.warnings.length;
  const items = data.warnings.map(({ text }) => element("li", "", ...prose(text)));
  if (unlisted > 0) items.push(element("li", "", `and ${formatCount(unlisted)} more`));
  box.querySelector("summary").append(counted(data.warningCount, "warning"));
  box.querySelector("ul").append(...items);
  box.open = data.warnings.some(({ isGrave }) => isGrave);
  box.hidden = data.warningCount === 0;
}

function saving(name, value, whole, className) {
  const figure = value < 1e6 ? "none" : `${roughTime(value)} · ${percent(value, whole)}`;
  return [element("span", "quiet", name), meter(value, whole, className), element("span", "", figure)];
}

function findingItem(finding, index) {
  const evidence = link({ ...NOTHING, finding: index + 1, at: "timeline" }, "Evidence");
  evidence.ariaLabel = `Evidence for ${finding.subject}`;
  const place = finding.location ? element("code", "location", finding.location) : "";
  const text = element(
    "div",
    "",
    element("p", "", element("b", "", finding.subject), " ", ...prose(finding.problem)),
    element("p", "quiet", ...prose(finding.advice)),
    element("p", "where", place, evidence),
  );
  const bars = [...saving("Wall", finding.wall, data.wall, "wall"), ...saving("CPU", finding.cpu, data.cost, "cpu")];
  const item = element("li", "", text, element("div", "savings", ...bars));
  item.hidden = index >= FIRST_FINDINGS;
  return item;
}

function findingsNote() {
  const notes = [];
  if (data.findings.length > 0) {
    notes.push("Each saving is an estimate for that change alone, so they do not add up.");
  } else if (!data.cores) {
    notes.push("Advice takes profiles that count time, and tell when they started.");
  } else if (data.warnings.some(({ isGrave }) => isGrave)) {
    notes.push("Nothing was found, but mind the warnings.");
  } else {
    notes.push("No change that perfkit knows would save 2% and a tenth of a second.");
  }
  if (!data.groups.item) {
    notes.push(
      isClang
        ? "To look into includes and templates too, compile with clang under `perfkit record`."
        : "To see which of your functions cost most, record with `perfkit record --items`.",
    );
  }
  return prose(notes.join(" "));
}

function drawFindings() {
  const items = data.findings.map(findingItem);
  const list = find("#findings ol");
  list.append(...items);
  find("#findings-note").append(...findingsNote());
  if (items.length === 0) return;
  find("#findings h2").append(element("span", "quiet", "Estimated saving, of the whole build"));
  if (items.length <= FIRST_FINDINGS) return;
  const more = element("button", "", `Show ${formatCount(items.length - FIRST_FINDINGS)} more`);
  more.addEventListener("click", () => {
    for (const item of items) item.hidden = false;
    Object.assign(items[FIRST_FINDINGS], { tabIndex: -1 }).focus();
    more.remove();
  });
  list.after(more);
}

function drawOverview() {
  find("#command").append(element("code", "", data.command ?? ""));
  find("#command").hidden = !data.command;
  drawHeadlines();
  drawWarnings();
  drawFindings();
}
