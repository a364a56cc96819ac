// The comparison with the base: the verdict at the top, and each change with its causes.

const FIRST_CHANGES = 8;

const differenceOf = ({ before, after }) => (after ?? 0) - (before ?? 0);
const signed = (value, format) => (value < 0 ? "−" : "+") + format(Math.abs(value));

// Of what it was in the base.
function relative(change) {
  if (change.after === null) return "gone";
  if (!change.before) return "new";
  return (differenceOf(change) < 0 ? "−" : "+") + percent(Math.abs(differenceOf(change)), change.before);
}

function difference(change, format = cost) {
  const value = differenceOf(change);
  const text = value === 0 ? "no change" : `${signed(value, format)} (${relative(change)})`;
  const isClear = value !== 0 && !change.isNoise && change.trend !== "same";
  return element("span", `difference ${isClear ? (value > 0 ? "worse" : "better") : "quiet"}`, text, change.isNoise ? ", noise" : "");
}

function verdictOf({ areComparable, wall, cost: work }) {
  if (!areComparable) return ["doubtful", "This build cannot be compared with the base, as the warnings say"];
  const { trend } = wall ?? work;
  if (trend !== "same") return trend === "up" ? ["worse", "Slower than the base"] : ["better", "Faster than the base"];
  const beside = { same: "", up: ", but with more work", down: ", and with less work" }[work.trend];
  return ["", `About as fast as the base${beside}`];
}

function drawVerdict(changes) {
  const [className, verdict] = verdictOf(changes);
  const totals = [[changes.wall, time], [changes.cost, cost]].filter(([total]) => total);
  const lines = totals.map(([total, format]) => {
    const margin = total.margin ? ` ± ${format(total.margin)}` : "";
    const figures = `${total.name}: ${format(total.before)} → ${format(total.after)}, `;
    return element("p", "", figures, difference(total, format), margin);
  });
  const isLikeWhole = (part) => !part.isNoise && differenceOf(part) > 0 === (changes.cost.trend === "up");
  const largest = changes.cost.trend !== "same" && changes.parts.find(isLikeWhole);
  if (largest) {
    const open = link({ open: `parts ${largest.name}`, at: "changes" }, largest.name);
    const isSpread = Math.abs(differenceOf(largest)) < Math.abs(differenceOf(changes.cost)) / 4;
    const lead = isSpread ? "That is spread over the build. The largest part is in " : "Most of all in ";
    lines.push(element("p", "", lead, open, ": ", difference(largest)));
  }
  const runs =
    changes.baseRuns + changes.changeRuns > 2
      ? `Medians of ${counted(changes.baseRuns, "run")} of the base and ${formatCount(changes.changeRuns)} of this build.`
      : "One run of each tells nothing of the noise, so under 5% counts as the same.";
  find("#verdict").className = `panel ${className}`;
  find("#verdict").append(element("h2", className, verdict), ...lines, element("p", "quiet", runs));
}

function rowLink(by, name, run) {
  if (!data.groups[by]) return name;
  return link({ ...(run ? selectingRun(run) : NOTHING), by, "rows-find": name, at: "rows" }, ...breakable(name));
}

function causeList(heading, entries) {
  return entries.length === 0 ? "" : element("div", "", element("h4", "", heading), figureList(entries));
}

function causesOfPart(part) {
  const run = runsByName.get(part.label);
  const lists = Object.entries(GROUPS).map(([by, [title]]) => {
    const entries = (part.causes[by] ?? []).map((cause) => {
      return [cause.after === null ? cause.name : rowLink(by, cause.name, run), difference(cause)];
    });
    return causeList(title, entries);
  });
  const { reason } = run?.step ?? stepsByName.get(part.label) ?? {};
  const notes = [
    part.before === null ? "The base did not build it." : "",
    part.after === null ? "This build did without it." : "",
    part.name.includes(" → ") ? "Its version changed." : "",
    reason ? `It ran because ${reason}.` : "",
    lists.some(Boolean) ? "" : "No profile tells what changed inside it.",
  ];
  const where = part.label ? linkTo(part.label, run ? `Select this ${RUN}` : "Find it on the timeline") : "";
  return [element("div", "columns", ...lists), element("p", "", notes.join(" "), " ", where.href ? where : "")];
}

function causesOfRow(by, row) {
  const entries = row.parts.map((part) => [linkTo(part.label, part.name), difference(part)]);
  const list = causeList(`In these ${RUN}s`, entries);
  const where = row.after === null ? "This build has none of it." : rowLink(by, row.name);
  if (where.href) where.textContent = "Find it in the table";
  return [element("div", "columns", list), element("p", "", where)];
}

function changeCells(change, largest, format) {
  const figure = (value) => element("span", "figure", value === null ? "–" : format(value));
  const bar = meter(Math.abs(differenceOf(change)), largest, differenceOf(change) > 0 ? "worse" : "better");
  return [element("span", "name", ...breakable(change.name)), figure(change.before), figure(change.after), difference(change, format), bar];
}

// `largest` is the difference that fills a bar.
function changeList(key, title, changes, causesOf, largest) {
  if (changes.length === 0) return "";
  const entries = changes.map((change) => {
    const summary = element("summary", "change", ...changeCells(change, largest, cost));
    const entry = element("details", "", summary, element("div", "causes", ...causesOf(change)));
    entry.dataset.open = `${key} ${change.name}`;
    summary.addEventListener("click", (event) => {
      event.preventDefault();
      go({ open: entry.open ? null : entry.dataset.open });
    });
    return entry;
  });
  const list = element("div", "change-list", changeHeadings(title), ...entries.slice(0, FIRST_CHANGES));
  if (entries.length <= FIRST_CHANGES) return list;
  const summary = element("summary", "", `The next ${entries.length - FIRST_CHANGES}`);
  list.append(element("details", "next", summary, ...entries.slice(FIRST_CHANGES)));
  return list;
}

function changeHeadings(title) {
  const headings = ["Base", "Now", "Difference"].map((text) => element("span", "figure", text));
  return element("div", "change headings", element("h3", "", title), ...headings);
}

function artifactChanges(artifacts) {
  if (artifacts.length === 0) return "";
  const lines = artifacts.map((size) => {
    return element("div", "change", ...changeCells(size, 0, size.isBytes ? formatBytes : formatCount).slice(0, -1));
  });
  return element("div", "change-list", changeHeadings("Sizes of what the compiler wrote"), ...lines);
}

function drawChanges(changes) {
  drawVerdict(changes);
  const measure = changes.cost.name.replace(/^T/, "t");
  const repeats = changes.baseRuns + changes.changeRuns > 2 ? " Causes are from the latest run of each." : "";
  const all = [changes.parts, ...Object.values(changes.rows)].flat();
  const largest = Math.max(...all.map((change) => Math.abs(differenceOf(change))));
  const lists = Object.entries(GROUPS).map(([by, [title]]) => {
    return changeList(by, title, changes.rows[by] ?? [], (row) => causesOfRow(by, row), largest);
  });
  find("#changes").append(
    element("p", "quiet", `The largest differences in ${measure}. A percentage is of the same thing in the base. Open a line for its cause.${repeats}`),
    changeList("parts", `${capitalized(RUN)}s and other steps`, changes.parts, causesOfPart, largest),
    ...lists,
    artifactChanges(changes.artifacts),
  );
  watch(["open"], () => {
    for (const entry of document.querySelectorAll("[data-open]")) {
      entry.open = entry.dataset.open === view.open;
      if (entry.open && entry.parentNode.matches(".next")) entry.parentNode.open = true;
    }
  });
}
