// The compiler's runs on one time axis, packed into as few lanes as will hold them.

const LANE_HEIGHT = 27;
// A folder may hold builds from different days. The pause between them is left out.
const LONGEST_PAUSE = 60e9;

// Gives each run, in order of start, its `lane` and its place `at` on the axis.
function packRuns(runs) {
  const laneEnds = [];
  let skipped = 0;
  for (const run of runs) {
    const pause = run.start - skipped - Math.max(0, ...laneEnds);
    if (pause > LONGEST_PAUSE) skipped += pause;
    run.at = run.start - skipped;
    const free = laneEnds.findIndex((end) => end <= run.at);
    run.lane = free < 0 ? laneEnds.length : free;
    laneEnds[run.lane] = run.at + run.length;
  }
  return { lanes: laneEnds.length, length: Math.max(...laneEnds) };
}

function placed(box, start, length, whole) {
  box.style.left = `${(100 * start) / whole}%`;
  box.style.width = `${(100 * length) / whole}%`;
  return box;
}

function runBar(run, whole, tooltip) {
  const part = (name, start) => placed(element("div", name), start, run[name], run.length);
  const parts = [part("front", 0), part("back", run.front), part("linker", run.length - run.linker)];
  const label = run.length / whole > 0.025 ? [element("span", "", run.label)] : [];
  const bar = placed(element("div", "run rest", ...parts, ...label), run.at, run.length, whole);
  bar.style.top = `${run.lane * LANE_HEIGHT}px`;
  const facts = [
    ["Starts at", run.at],
    ["Wall time", run.length],
    ["Front end", run.front],
    ["Back end", run.back],
    ["Linker", run.linker],
    ["Thread time", run.threadTime],
  ].map(([name, value]) => [name, formatCost(value, "ns")]);
  bar.addEventListener("mousemove", (event) => showTooltip(tooltip, event, run.label, facts));
  bar.addEventListener("mouseleave", () => (tooltip.hidden = true));
  return bar;
}

function axisTicks(whole) {
  const power = 10 ** Math.floor(Math.log10(whole / 10));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => whole / size <= 10);
  const ticks = [];
  for (let at = 0; at < 0.96 * whole; at += step) {
    const tick = element("span", "", at === 0 ? "0" : formatCost(at, "ns").replace(".00", ""));
    tick.style.left = `${(100 * at) / whole}%`;
    ticks.push(tick);
  }
  return ticks;
}

function drawTimeline(runs, lanesBox, axisBox, tooltip) {
  const { lanes, length } = packRuns(runs);
  lanesBox.style.height = `${lanes * LANE_HEIGHT}px`;
  for (const run of runs) lanesBox.append(runBar(run, length, tooltip));
  axisBox.append(...axisTicks(length));
}
