// Replaces the still picture with one that fills the window and can be zoomed and searched.
const data = readData("flame-data");
const { geometry, names, unit } = data;
const svg = document.getElementById("flame-graph");
const frameLayer = document.getElementById("frames");
const hint = document.getElementById("hint");

const MOST_CALLERS = 12;
const LEAST_HEIGHT = 260; // Room for the tooltip.
const SHORTEST_LABEL = 3;
const MARK_WIDTH = 2; // In pixels.

// The frames come depth first, so a frame's descendants are those from it up to its `end`.
function linkFrames(rows) {
  const frames = [];
  const path = [];
  for (const [depth, name, colour, total, self, baseTotal, baseSelf] of rows) {
    while (path.length > depth) path.pop().end = frames.length;
    const frame = { index: frames.length, end: rows.length, parent: path.at(-1), depth, name };
    frames.push(Object.assign(frame, { colour, total, self, baseTotal, baseSelf }));
    path.push(frame);
  }
  return frames;
}

const frames = linkFrames(data.frames);
const root = frames[0];
const state = { focus: root, showsBase: false, matches: null };

function weightOf(frame) {
  return state.showsBase ? frame.baseTotal : frame.total;
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS(svg.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// The start of `name`, as much as fits. East Asian characters take about two cells.
function labelFor(name, width) {
  const room = Math.floor((width - 2 * geometry.padding) / geometry.character);
  if (room < SHORTEST_LABEL) return "";
  let used = 0;
  let shortened = "";
  for (const character of name) {
    used += character >= "\u2e80" ? 2 : 1;
    if (used > room) return `${shortened}…`;
    if (used < room) shortened += character;
  }
  return name;
}

function drawFrame(frame, x, row, width) {
  const y = row * geometry.row;
  const fill = data.palette[frame.colour];
  const box = shape("rect", { x, y, width, height: geometry.row - 1, fill });
  const group = shape("g", { class: "frame", "aria-label": names[frame.name] }, box);
  const label = labelFor(names[frame.name], width);
  if (label) group.append(shape("text", { x: x + geometry.padding, y: y + geometry.baseline }, label));
  if (frame.depth < state.focus.depth) group.classList.add("caller");
  if (state.matches) group.classList.add(state.matches[frame.name] ? "matched" : "unmatched");
  if (data.isDifferential) group.classList.add("changed");
  group.frame = frame;
  return group;
}

// The root, then the nearest of the frames above the focus.
function callersOf(focus) {
  const callers = [];
  for (let at = focus.parent; at; at = at.parent) {
    if (callers.length < MOST_CALLERS || at === root) callers.unshift(at);
  }
  return callers;
}

// A sliver that stands for a frame too narrow to draw, if it or one of its callees matches.
function drawMark(frame, x, row) {
  for (let index = frame.index; index < frame.end; index++) {
    if (!state.matches[frames[index].name] || weightOf(frames[index]) === 0) continue;
    const mark = drawFrame(frame, x, row, MARK_WIDTH);
    mark.classList.replace("unmatched", "matched");
    return mark;
  }
  return null;
}

function draw() {
  const { focus } = state;
  const full = Math.max(svg.getBoundingClientRect().width - 2 * geometry.margin, 1);
  const scale = full / Math.max(weightOf(focus), 1);
  const groups = callersOf(focus).map((frame, row) => drawFrame(frame, geometry.margin, row, full));
  const firstRow = groups.length;
  const nextX = [geometry.margin];
  const marks = new Map(); // One per place, however many frames lie there.
  let rows = 0;
  let goesDeeper = false;
  for (let index = focus.index; index < focus.end; ) {
    const frame = frames[index];
    const level = frame.depth - focus.depth;
    const width = frame === focus ? full : weightOf(frame) * scale;
    const x = (nextX[level + 1] = nextX[level]);
    nextX[level] += width;
    if (width >= geometry.narrowest && level < geometry.mostRows) {
      groups.push(drawFrame(frame, x, firstRow + level, width));
      rows = Math.max(rows, firstRow + level + 1);
      index++;
      continue;
    }
    goesDeeper ||= width >= geometry.narrowest;
    index = frame.end;
    const mark = state.matches && drawMark(frame, x, firstRow + level);
    if (!mark) continue;
    marks.set(`${level} ${Math.floor(x / MARK_WIDTH)}`, mark);
    rows = Math.max(rows, firstRow + level + 1);
  }
  frameLayer.replaceChildren();
  for (const group of [...groups, ...marks.values()]) frameLayer.append(group);
  resetButton.hidden = focus === root;
  finishPicture(geometry.top + rows * geometry.row, goesDeeper);
}

function finishPicture(bottom, goesDeeper) {
  hint.textContent = goesDeeper
    ? "The stacks go deeper: click a frame in the last row to follow them."
    : "Callers are above their callees. Click a frame to zoom, / to search, Esc to go back.";
  hint.setAttribute("y", bottom + 20);
  const height = Math.max(bottom + 34, LEAST_HEIGHT);
  svg.setAttribute("height", height);
  // A page that embeds the graph need not guess its height.
  if (window.frameElement) window.frameElement.style.height = `${height}px`;
}

function zoomTo(frame) {
  state.focus = frame;
  tooltip.hidden = true;
  draw();
  showMatchedShare();
  scrollTo(0, 0);
}

// A match inside a match counts once.
function matchedWithin(top) {
  let sum = 0;
  for (let index = top.index; index < top.end; ) {
    const frame = frames[index];
    if (state.matches[frame.name]) sum += weightOf(frame);
    index = state.matches[frame.name] ? frame.end : index + 1;
  }
  return sum;
}

function showMatchedShare() {
  matchedShare.hidden = !state.matches;
  if (!state.matches) return;
  const sum = matchedWithin(root);
  const floor = data.omitted > 0 ? "at least " : "";
  let text = `Matched: ${floor}${formatShare(sum, weightOf(root))} (${formatCost(sum, unit)})`;
  if (state.focus !== root) {
    text += `, ${formatShare(matchedWithin(state.focus), weightOf(state.focus))} of this zoom`;
  }
  matchedShare.textContent = text;
}

function factsOf(frame) {
  const withShare = (cost, whole) => `${formatCost(cost, unit)} (${formatShare(cost, whole)})`;
  const facts = [
    ["Total", withShare(frame.total, root.total)],
    ["Self", withShare(frame.self, root.total)],
  ];
  if (data.isDifferential) {
    facts.push(
      ["Base total", withShare(frame.baseTotal, root.baseTotal)],
      ["Total change", formatChange(frame.baseTotal, frame.total, unit)],
      ["Self change", formatChange(frame.baseSelf, frame.self, unit)],
    );
  }
  if (state.focus !== root && frame.depth > state.focus.depth) {
    facts.push(["Of this zoom", formatShare(weightOf(frame), weightOf(state.focus))]);
  }
  return facts;
}

// Stacks that are gone have no width in the change, so the base's widths are the way to see them.
function swapWidths() {
  state.showsBase = !state.showsBase;
  widthsButton.textContent = state.showsBase ? "Widths: base" : "Widths: change";
  let { focus } = state;
  while (focus !== root && weightOf(focus) === 0) focus = focus.parent;
  zoomTo(focus);
}

function control(tag, id, ...children) {
  return Object.assign(element(tag, "", ...children), { id });
}

const matchedShare = control("span", "matched");
const resetButton = control("button", "reset", "Reset zoom");
const widthsButton = control("button", "widths", "Widths: change");
const search = control("input", "search");
const tooltip = element("div", "tooltip");
Object.assign(search, { type: "search", placeholder: "Search (text or regex)", ariaLabel: "Search" });
widthsButton.title = "Switch to the other profile's widths, to see the stacks that only it has";
widthsButton.hidden = !data.isDifferential;
matchedShare.hidden = tooltip.hidden = true;

const controls = element("div", "controls", matchedShare, resetButton, widthsButton, search);
const overlay = element("div", "", controls, tooltip);
svg.append(shape("foreignObject", { id: "overlay", width: "100%", height: "100%" }, overlay));
svg.removeAttribute("viewBox");
svg.setAttribute("width", "100%");
document.title = document.getElementById("title").textContent;

frameLayer.addEventListener("click", (event) => zoomTo(event.target.parentNode.frame));
frameLayer.addEventListener("mouseleave", () => (tooltip.hidden = true));
frameLayer.addEventListener("mousemove", (event) => {
  const { frame } = event.target.parentNode;
  showTooltip(tooltip, event, names[frame.name], factsOf(frame));
});
search.addEventListener("input", () => {
  state.matches = search.value === "" ? null : names.map(matcherFor(search.value));
  draw();
  showMatchedShare();
});
resetButton.addEventListener("click", () => zoomTo(root));
widthsButton.addEventListener("click", swapWidths);
bindKeys(search, () => zoomTo(root));
addEventListener("resize", draw);
addEventListener("load", draw);
draw();
