const data = readData("schedule-data");
const { unit } = data;
const STAGE_NAMES = ["Generate IR", "Optimize", "LTO"];
const CHARACTER_WIDTH = 6.7; // In pixels, as are the next two.
const TICK_SPACING = 80;
const SHORTEST_DRAG = 4;

const byId = (id) => document.getElementById(id);
const [search, pack, resetButton, main] = ["search", "pack", "reset", "runs"].map(byId);
const tooltip = document.querySelector(".tooltip");

const runs = data.base ? [data.run, data.base] : [data.run];
for (const run of runs) run.length = run.tasks.reduce((last, task) => Math.max(last, task.end), 0);
runs.forEach(({ tasks }, run) => tasks.forEach((task) => (task.run = run)));
const whole = { from: 0, to: Math.max(1, data.leastWidth, ...runs.map((run) => run.length)) };
let range = whole;

const lengthOf = (task) => task.end - task.start;
const nameOf = (task) => task.name || data.stages[task.stage];
const sumOf = (tasks) => tasks.reduce((sum, task) => sum + lengthOf(task), 0);
const percentAt = (time) => (100 * (time - range.from)) / (range.to - range.from);

// A lane per thread, in order of first task. With `reuse`, a finished thread passes its lane on.
function lanesOf(run, reuse) {
  const threads = new Map();
  for (const task of run.tasks) {
    if (!threads.has(task.thread)) threads.set(task.thread, { tasks: [], end: 0 });
    const thread = threads.get(task.thread);
    thread.tasks.push(task);
    thread.end = Math.max(thread.end, task.end);
  }
  const lanes = [];
  for (const [id, { tasks, end }] of threads) {
    const free = reuse && lanes.find((lane) => lane.end <= tasks[0].start);
    if (free) Object.assign(free, { tasks: free.tasks.concat(tasks), end });
    else lanes.push({ name: reuse ? `lane ${lanes.length}` : `thread ${id}`, tasks, end });
  }
  return lanes;
}

// Round values, with as many decimals as tell them apart.
function ticksFor(pixels) {
  const rough = ((range.to - range.from) * TICK_SPACING) / Math.max(pixels, TICK_SPACING);
  const power = 10 ** Math.floor(Math.log10(Math.max(rough, 1)));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => size >= rough);
  const thousands = Math.min(3, Math.floor(Math.log10(Math.max(range.to, 1)) / 3));
  const suffix = (unit === "ns" ? [" ns", " µs", " ms", " s"] : ["", "k", "M", "G"])[thousands];
  const decimals = Math.max(0, 3 * thousands - Math.floor(Math.log10(step)));
  const ticks = [];
  for (let time = Math.ceil(range.from / step) * step; time <= range.to; time += step) {
    ticks.push({ time, text: time === 0 ? "0" : (time / 1000 ** thousands).toFixed(decimals) + suffix });
  }
  return ticks;
}

function placed(made, time) {
  made.style.left = `${percentAt(time)}%`;
  return made;
}

// A crate's units differ only in how they end: "regex.5f3a9c-cgu.07".
function shortNameOf(name) {
  return name.replace(/^.*-(?=cgu\.\d+$)/, "");
}

// The most of it that fits whole.
function labelOf(name, pixels) {
  const room = Math.floor((pixels - 6) / CHARACTER_WIDTH);
  const short = shortNameOf(name);
  if (short.length <= room) return short;
  const number = short.match(/^cgu\.(\d+)$/)?.[1];
  if (number) return number.length <= room ? number : "";
  return room > 4 ? `${short.slice(0, room - 1)}…` : "";
}

function drawTask(task, pixels) {
  const start = Math.max(task.start, range.from);
  const width = percentAt(Math.min(task.end, range.to)) - percentAt(start);
  const label = labelOf(task.name, (width * pixels) / 100);
  const bar = placed(element("div", `task stage-${task.stage}`, label), start);
  bar.style.left = `min(${bar.style.left}, 100% - 3px)`;
  bar.style.width = `${width}%`;
  bar.dataset.key = `${task.run} ${task.thread} ${task.start}`;
  return Object.assign(bar, { task, role: "button", tabIndex: -1, ariaLabel: nameOf(task) });
}

function describe(run) {
  const units = new Set(run.tasks.map((task) => task.name).filter(Boolean)).size;
  const threads = new Set(run.tasks.map((task) => task.thread)).size;
  const facts = [`${formatCost(run.length, unit)} from first to last`];
  if (data.base && run !== data.base) {
    facts.push(`change: ${formatChange(data.base.length, run.length, unit)}`);
  }
  facts.push(`${formatCost(sumOf(run.tasks), unit)} of work on ${counted(threads, "thread")}`);
  if (units > 0) facts.push(counted(units, "codegen unit"));
  return facts.join(" · ");
}

function drawRun(run, pixels) {
  const ticks = ticksFor(pixels);
  const axis = element("div", "axis");
  const grid = element("div", "grid");
  for (const { time, text } of ticks) {
    axis.append(placed(element("span", "", text), time));
    grid.append(placed(element("div"), time));
  }
  if (run.length >= range.from && run.length <= range.to) {
    grid.append(placed(element("div", "finish"), run.length));
  }

  const chart = element("div", "chart", axis, grid);
  for (const lane of run.lanes) {
    const track = element("div", "track");
    for (const task of lane.tasks) {
      if (task.end >= range.from && task.start <= range.to) track.append(drawTask(task, pixels));
    }
    chart.append(element("div", "lane", element("span", "", lane.name), track));
  }

  const role = !data.base ? "" : run === data.base ? "Base: " : "Change: ";
  const heading = element("h2", "", role + run.crate);
  return element("section", "", heading, element("p", "quiet", describe(run)), chart);
}

function draw() {
  const gutter = parseFloat(getComputedStyle(main).getPropertyValue("--gutter"));
  const pixels = main.clientWidth - gutter;
  for (const run of runs) run.lanes = lanesOf(run, pack.checked);
  main.style.setProperty("--lane", runs.some((run) => run.lanes.length > 12) ? "17px" : "26px");
  const first = () => main.querySelector(".task");
  keepingFocus(() => {
    main.replaceChildren(...runs.map((run) => drawRun(run, pixels)));
    resetButton.hidden = range === whole;
  }, first);
  setTabStop(main, document.activeElement.matches(".task") ? document.activeElement : first());
  markMatches();
}

function markMatches() {
  const matcher = matcherFor(search.value);
  const matches = (task) => [task.name, data.stages[task.stage], STAGE_NAMES[task.stage]].some(matcher);
  const isSearching = search.value.trim() !== "";
  for (const bar of main.querySelectorAll(".task")) {
    bar.classList.toggle("unmatched", isSearching && !matches(bar.task));
  }
  const share = formatShare(sumOf(data.run.tasks.filter(matches)), sumOf(data.run.tasks));
  byId("matched").textContent = `Matched: ${share} of the work`;
  byId("matched").hidden = !isSearching;
}

function factsOf(task) {
  const facts = [
    ["Stage", `${STAGE_NAMES[task.stage]} (${data.stages[task.stage]})`],
    ["Length", formatCost(lengthOf(task), unit)],
    ["From", `${formatCost(task.start, unit)} to ${formatCost(task.end, unit)}`],
    ["Thread", String(task.thread)],
  ];
  const ofUnit = runs[task.run].tasks.filter((other) => other.name === task.name);
  return task.name ? [...facts, ["All its stages", formatCost(sumOf(ofUnit), unit)]] : facts;
}

function zoomTo(next) {
  range = next.to - next.from >= 1 ? next : range;
  tooltip.hidden = byId("zoomed").hidden = true;
  draw();
}

// A finger cannot hover, so this is where it learns the facts.
function zoomToTask(task) {
  const margin = lengthOf(task) / 20;
  zoomTo({ from: Math.max(task.start - margin, 0), to: task.end + margin });
  const facts = factsOf(task).map(([name, value]) => ` · ${name}: ${value}`);
  byId("zoomed").replaceChildren(element("b", "", nameOf(task)), ...facts);
  byId("zoomed").hidden = false;
}

function markRelated({ target: { task } }) {
  for (const bar of main.querySelectorAll(".task")) {
    const isSameUnit = Boolean(task?.name) && bar.task.name === task.name;
    bar.classList.toggle("related", bar.task === task || isSameUnit);
  }
}

function drawUnits(tasks) {
  const totals = new Map();
  for (const task of tasks) {
    if (!totals.has(task.name)) totals.set(task.name, { stages: [0, 0, 0], all: 0 });
    totals.get(task.name).stages[task.stage] += lengthOf(task);
    totals.get(task.name).all += lengthOf(task);
  }
  const work = sumOf(data.run.tasks);
  const cell = (className) => (cost) => element("td", className, cost > 0 ? formatCost(cost, unit) : "");
  const sorted = [...totals].sort(([, a], [, b]) => b.all - a.all);
  const rows = sorted.map(([name, { stages, all }]) => {
    const button = element("button", "", name);
    button.addEventListener("click", () => {
      search.value = `^${name.replace(/[^\w-]/g, "\\$&")}$`;
      markMatches();
      scrollTo(0, 0);
    });
    const figures = [cell("")(all), element("td", "", formatShare(all, work)), ...stages.map(cell("wide"))];
    return element("tr", "", element("td", "", button), ...figures);
  });
  const headings = ["Unit", "Total", "Share", ...STAGE_NAMES].map((name, index) => {
    return element("th", index > 2 ? "wide" : "", name);
  });
  const head = element("thead", "", element("tr", "", ...headings));
  document.querySelector("#units table").append(head, element("tbody", "", ...rows));
  byId("units").hidden = rows.length === 0;
}

// A drag zooms to what it covered, and a click to the bar under it.
function startDrag(press) {
  const track = press.target.closest(".track");
  if (!track || press.button !== 0) return;
  const box = track.getBoundingClientRect();
  const timeAt = (event) => {
    const fraction = Math.min(Math.max((event.clientX - box.left) / box.width, 0), 1);
    return range.from + fraction * (range.to - range.from);
  };
  const covered = (event) => {
    const ends = [timeAt(press), timeAt(event)];
    return { from: Math.min(...ends), to: Math.max(...ends) };
  };
  const selection = element("div", "selection");
  track.closest(".chart").querySelector(".grid").append(selection);

  const move = (event) => {
    const { from, to } = covered(event);
    placed(selection, from).style.width = `${percentAt(to) - percentAt(from)}%`;
  };
  const dragging = new AbortController();
  const stop = () => {
    dragging.abort();
    selection.remove();
  };
  const release = (event) => {
    stop();
    if (Math.abs(event.clientX - press.clientX) >= SHORTEST_DRAG) zoomTo(covered(event));
    else if (press.target.task) zoomToTask(press.target.task);
  };
  addEventListener("pointermove", move, dragging);
  addEventListener("pointerup", release, dragging);
  addEventListener("pointercancel", stop, dragging);
}

data.stages.forEach((stage, index) => {
  const swatch = element("i", `stage-${index}`);
  byId("legend").append(element("li", "", swatch, STAGE_NAMES[index], element("code", "quiet", stage)));
});
if (!data.run.tasks.some((task) => task.name)) {
  byId("hint").append(" For the units' names, record with -Zself-profile-events=default,args.");
}
if (unit !== "ns") {
  const caveat = `The axis counts ${unit}, each thread on its own, so lanes do not line up in time.`;
  main.before(element("p", "quiet", caveat));
}

drawUnits(data.run.tasks.filter((task) => task.name));
for (const type of ["pointerover", "pointerleave", "focusin"]) main.addEventListener(type, markRelated);
main.addEventListener("pointerdown", startDrag);
bindArrows(main, ".task", ({ task }) => zoomToTask(task));
bindTooltip(main, ".task", tooltip, ({ task }) => [nameOf(task), factsOf(task)]);
search.addEventListener("input", markMatches);
pack.addEventListener("change", draw);
resetButton.addEventListener("click", () => zoomTo(whole));
bindKeys(() => search, () => zoomTo(whole));
addEventListener("resize", draw);
draw();
