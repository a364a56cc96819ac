// Every step on one time axis, packed into as few lanes as will hold them.

// Profiles from different days may share a folder. The pause between them is left out.
const LONGEST_PAUSE = 60e9;
const MOST_ZOOM = 256;
const NARROWEST_LABELLED = 40; // In pixels, as is the next.
const TICK_SPACING = 90;

const zoomOf = () => Math.min(Math.max(Number(view.zoom) || 1, 1), MOST_ZOOM);

// Gives each step its `lane`, and its place `at` on the axis.
function packSteps(steps) {
  const laneEnds = [];
  let skipped = 0;
  for (const step of steps) {
    const pause = step.start - skipped - Math.max(0, ...laneEnds);
    if (pause > LONGEST_PAUSE && !data.command) skipped += pause;
    step.at = step.start - skipped;
    const free = laneEnds.findIndex((end) => end <= step.at);
    step.lane = free < 0 ? laneEnds.length : free;
    laneEnds[step.lane] = step.at + step.wall;
  }
  return { lanes: laneEnds.length, length: Math.max(1, data.wall - skipped, ...laneEnds) };
}

function stepBar(step, length) {
  const bar = element("div", `step-bar ${step.kind}`, element("span", "", step.label));
  Object.assign(bar, { step, role: "button", tabIndex: -1, ariaLabel: step.label });
  bar.style.left = `${(100 * step.at) / length}%`;
  bar.style.width = `${(100 * step.wall) / length}%`;
  bar.style.setProperty("--lane", step.lane);
  bar.classList.toggle("critical", "onPath" in step);
  const { front, back } = step.run ?? {};
  if (step.kind === "compile" && front + back > 0) {
    bar.style.setProperty("--front-share", `${(100 * front) / (front + back)}%`);
  }
  return bar;
}

function axisTicks(length, pixels) {
  const rough = (length * TICK_SPACING) / Math.max(pixels, TICK_SPACING);
  const power = 10 ** Math.floor(Math.log10(Math.max(rough, 1)));
  const gap = [1, 2, 5, 10].map((factor) => factor * power).find((size) => size >= rough);
  const [scale, unit] = length >= 1e9 ? [1e9, "s"] : [1e6, "ms"];
  const ticks = [];
  for (let at = 0; at < length - rough / 2; at += gap) {
    const tick = element("span", "", at === 0 ? "0" : `${at / scale} ${unit}`);
    tick.style.left = `${(100 * at) / length}%`;
    ticks.push(tick);
  }
  return ticks;
}

function drawLegend() {
  const has = (test) => data.steps.some(test);
  const entries = [
    ["front", term("Front end"), has(({ run }) => run)],
    ["back", term("Back end"), has(({ run }) => run?.back)],
    ["front", "Compiling", !has(({ run }) => run)],
    ["link", term("Linking"), has(({ kind }) => kind === "link")],
    ["command", term("Other programs"), has(({ kind }) => kind !== "link" && kind !== "compile")],
    ["critical", term("Critical path"), true],
  ];
  const items = entries.filter((entry) => entry[2]).map(([className, name]) => element("li", className, name));
  find(".legend").append(...items);
}

function zoomButtons() {
  const buttons = [["Zoom out", 1 / 2], ["Zoom in", 2]].map(([name, factor]) => {
    const button = element("button", "", name);
    const next = () => Math.min(Math.max(zoomOf() * factor, 1), MOST_ZOOM);
    button.addEventListener("click", () => go({ zoom: next() > 1 ? next() : null }, { replaces: true }));
    watch(["zoom"], () => (button.ariaDisabled = String(next() === zoomOf())));
    return button;
  });
  return element("div", "controls", ...buttons);
}

// What a bar is to the selected step, or else to the selected finding. Undefined if nothing is selected.
function relations() {
  const step = selectedStep();
  if (step) {
    const waits = step.waits.map(({ needed }) => [needed, "awaited"]);
    return new Map([...waits, ...step.waiters.map((wait) => [wait.step, "waiting"]), [step, "selected"]]);
  }
  const touched = selectedFinding()?.steps.map(([id]) => [stepsById.get(id), "touched"]);
  return touched && new Map(touched);
}

function markBars(steps) {
  const related = relations();
  for (const step of steps) {
    const relation = related?.get(step) ?? (related || (showsOwn() && !step.own) ? "faded" : "");
    if (step.bar.dataset.relation !== relation) step.bar.dataset.relation = relation;
  }
  setTabStop(find("#lanes"), (selectedStep() ?? steps[0]).bar);
}

// Keeps the selected step in the window, or else what was in its middle.
function fitToWidth(steps, length) {
  const pane = find("#window");
  const middle = (pane.scrollLeft + pane.clientWidth / 2) / pane.scrollWidth;
  const pixels = pane.clientWidth * zoomOf();
  find("#chart").style.width = `${100 * zoomOf()}%`;
  for (const { bar, wall } of steps) bar.firstChild.hidden = (wall / length) * pixels < NARROWEST_LABELLED;
  find("#axis").replaceChildren(...axisTicks(length, pixels));
  const step = selectedStep();
  pane.scrollLeft = (step ? (step.at + step.wall / 2) / length : middle) * pixels - pane.clientWidth / 2;
}

function revealSelected() {
  const [pane, bar] = [find("#window"), selectedStep()?.bar];
  if (!bar) return;
  const left = bar.offsetLeft - pane.scrollLeft;
  if (left + bar.offsetWidth < 0 || left > pane.clientWidth) pane.scrollLeft += left - pane.clientWidth / 3;
}

function drawPath() {
  const path = data.steps.filter((step) => "onPath" in step);
  find("#path summary").append(`The critical path: ${time(data.pathTime)} in ${counted(path.length, "step")}`);
  const entries = path.map((step) => [stepLink(step, { at: "timeline" }), time(step.onPath)]);
  find("#path").append(element("p", "quiet", "Each with the time until the next can start."), figureList(entries));
}

function drawTimeline() {
  const steps = data.steps.toSorted((a, b) => a.start - b.start);
  const { lanes, length } = packSteps(steps);
  const box = find("#lanes");
  box.style.setProperty("--lanes", lanes);
  box.style.setProperty("--height", `${lanes > 32 ? 10 : lanes > 12 ? 18 : 30}px`);
  box.classList.toggle("dense", lanes > 32);
  for (const step of steps) box.append((step.bar = stepBar(step, length)));
  drawLegend();
  find(".legend").after(zoomButtons());
  drawPath();
  const leftOut = data.stepCount - steps.length;
  find("#timeline-note").append(
    "Choose a step to see what it waited for and what it held up. The arrow keys move among them.",
    leftOut > 0 ? ` The ${formatCount(leftOut)} shortest are left out.` : "",
  );

  const choose = ({ step }) => go(step === selectedStep() ? { run: null, step: null } : selectingStep(step));
  box.addEventListener("click", ({ target }) => target.step && choose(target));
  bindArrows(box, ".step-bar", choose);
  bindTooltip(box, ".step-bar", tooltip, ({ step }) => [step.label, factsOfStep(step)]);
  addEventListener("resize", () => fitToWidth(steps, length));
  watch(["zoom"], () => fitToWidth(steps, length));
  watch(["step", "finding", "own"], () => markBars(steps));
  watch(["step"], revealSelected);
  watch(["step"], drawStep);
  watch(["finding"], drawEvidence);
}
