// The tables of the build's parts: its crates or files, its dependencies, its headers and its output.

function drawRuns() {
  const others = data.steps.filter(({ run }) => !run && data.costName === "CPU time");
  const all = [...data.runs, ...others.map((step) => ({ ...step, name: step.label, cost: step.cpu, other: step }))];
  const linkOf = (name, row) => (row.isRest ? name : linkTo(row.other?.name ?? name, name));
  const title = `${capitalized(RUN)}s`;
  find("#runs").dataset.menu = title;
  find("#runs h2").append(others.length > 0 ? `${title} and other steps` : title);

  const table = new Table("runs");
  table.follow(["own"], () => {
    const rows = all.filter(({ own }) => own || !showsOwn());
    const rest = data.cost - rows.reduce((sum, row) => sum + row.cost, 0);
    const isWhole = data.runs.length === (data.runCount ?? 0);
    const name = showsOwn() ? "All that is not your code" : isWhole ? "The build tool, and all else" : "All else";
    const columns = [
      nameColumn(capitalized(RUN), linkOf),
      ...costColumns(rows),
      figureColumn("Wall time", "wall", time, true),
      figureColumn("Front end", "front", cost, true),
      figureColumn("Back end", "back", cost, true),
      figureColumn("Linking", "linker", cost, true),
    ];
    return {
      columns,
      rows,
      rest: rest > data.cost / 2000 ? [{ name, cost: rest }] : [],
      caveat: isWhole ? "" : `Only the ${formatCount(data.runs.length)} costliest of ${counted(data.runCount, RUN)} were searched.`,
      isSelected: (row) => row === selectedRun() || (!!row.other && row.other === selectedStep()),
    };
  });
  watch(["run", "step"], () => table.markSelected());
  table.table.addEventListener("click", ({ target }) => {
    if (!target.closest("a") && getSelection().isCollapsed) target.closest("tbody tr")?.querySelector("a")?.click();
  });
}

function drawDependencies() {
  const columns = [
    nameColumn("Dependency", (name) => linkTo(name.replace(/^\S+/, (crate) => crate.replaceAll("-", "_")), name)),
    figureColumn("CPU time", "cpu", roughTime),
    figureColumn("Wall time", "wall", roughTime),
    figureColumn("Pulls in", "pullsIn", formatCount, true),
  ];
  new Table("dependencies").follow([], () => ({ columns, rows: data.dependencies }));
}

function drawEdits() {
  const columns = [
    nameColumn("Header", (name) => rowLink("header", name)),
    figureColumn("CPU time", "cpu", time),
    figureColumn("Wall time", "wall", roughTime),
    figureColumn("Files", "files", formatCount),
  ];
  const caveat = data.editCount > data.edits.length ? `Only the ${formatCount(data.edits.length)} costliest were searched.` : "";
  new Table("edits").follow([], () => ({ columns, rows: data.edits, caveat }));
}

function drawArtifacts() {
  const rows = data.artifacts.map(({ name, value, isBytes }) => ({ name, [isBytes ? "size" : "count"]: value }));
  const columns = [nameColumn("Artifact"), figureColumn("Size", "size", formatBytes), figureColumn("Count", "count", formatCount)];
  new Table("artifacts").follow([], () => ({ columns, rows }));
}
