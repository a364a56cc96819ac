// The code that the compiler spent its time on, in the whole build or in what is selected.

const REST_NAMES = { "<unattributed>": "Work on none of these", "<profiler>": "The profiler's own work" };

const hasRows = (by) => data.groups[by]?.all.rows.length > 0 || (by === "label" && !!data.groups[by]);
const groupings = Object.keys(GROUPS).filter(hasRows);
const selectedGrouping = () => (groupings.includes(view.by) ? view.by : groupings[0]);

// "regex 1.11.1" or "your code". Undefined for the whole build.
function scopeName() {
  return selectedRun()?.name ?? (showsOwn() ? "your code" : undefined);
}

// Undefined where the profiles do not tell.
function selectedList(group) {
  const run = selectedRun();
  if (run && data.runCount > 1) return group.runs?.[run.id];
  const isAllOwn = data.runs.every(({ own }) => own);
  return showsOwn() ? (group.own ?? (isAllOwn ? group.all : undefined)) : group.all;
}

function columnsFor(by, rows) {
  const columns = [nameColumn(capitalized(GROUPS[by][1])), ...costColumns(rows)];
  if (by === "template") columns.push(figureColumn("With nested", "withChildren", cost, true));
  if (by === "header") {
    columns.at(-1).isWide = true;
    columns.push({ ...figureColumn("With includes", "withChildren", cost), leads: true });
  }
  const countsInstances = by === "item" || by === "module" || (by === "generic" && !isClang);
  columns.push(figureColumn(countsInstances ? "Instances" : "Times", countsInstances ? "instances" : "count", formatCount, true));
  if (by === "header") return columns;
  return [...columns, { heading: "Mostly in", isText: true, isWide: true, value: (row) => row.phase ?? "", show: String }];
}

function searchCaveat(by, rows, list) {
  if (list.restCount === 0) return "";
  const below = rows.length > 0 ? `, of up to ${cost(rows.at(-1)[by === "header" ? "withChildren" : "cost"])} each,` : "";
  const deeper = !selectedRun() && data.runCount > 1 ? `Select a ${RUN} to see more of its own, or run` : "For all, run";
  return `${counted(list.restCount, "smaller row")}${below} ${list.restCount === 1 ? "is" : "are"} not in this report. ${deeper} \`perfkit summarize --by ${by}\`.`;
}

function contentOfRows() {
  const by = selectedGrouping();
  const known = selectedList(data.groups[by]);
  const list = known ?? { rows: [], others: [], restCount: 0, rest: 0 };
  const rows = rowsIn(list.rows);
  const rest = rowsIn(list.others).map((row) => ({ name: REST_NAMES[row.name] ?? row.name, cost: row.cost }));
  const smaller = list.restCount > 0 ? counted(list.restCount, "smaller row") : "Smaller rows";
  if (list.rest > 0) rest.unshift({ name: smaller, cost: list.rest });

  const scope = scopeName();
  const notes = [GROUPS[by][2]];
  if (!known) notes.push(`The profiles do not tell these apart for ${scope}.`);
  if (known && showsOwn() && !selectedRun() && by !== "header") {
    notes.push(`These are what your ${RUN}s compiled, so they include the ${isClang ? "templates" : "generics"} that they use.`);
  }
  find("#rows h2").textContent = `What the compiler worked on${scope ? ` in ${scope}` : ""}`;
  find("#rows-note").replaceChildren(...prose(notes.join(" ")));
  for (const tab of find("#tabs").children) tab.ariaCurrent = String(tab.dataset.by === by);
  return { columns: columnsFor(by, rows), rows, rest, caveat: searchCaveat(by, rows, list), isLong: true };
}

function drawRows() {
  for (const by of groupings) {
    const tab = link({ by, "rows-find": null, "rows-sort": null }, GROUPS[by][0]);
    tab.dataset.by = by;
    find("#tabs").append(tab);
  }
  new Table("rows").follow(["by", "run", "own"], contentOfRows);
}
