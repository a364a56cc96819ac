// A flame graph that can be zoomed and searched, for its own page and for the report.

const MOST_CALLERS = 12;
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

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// The start of `name`, as much as fits, or of a path its last part. East Asian characters take about two cells.
function labelFor(whole, width, geometry) {
  const room = Math.floor((width - 2 * geometry.padding) / geometry.character);
  const name = whole.length > room && !whole.includes(" ") ? whole.replace(/.*\/(?=.)/, "") : whole;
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

function withId(id, made) {
  return Object.assign(made, { id });
}

// It draws into `layer`, and its owner places `header` and `hint`. `onChoose` gets the frame that the
// user asks to zoom to, and `onDraw` the height of the rows.
class FlameView {
  constructor(data, { layer, margin, tooltip, onChoose, onDraw }) {
    Object.assign(this, { data, layer, margin, tooltip, onDraw });
    this.frames = linkFrames(data.frames);
    this.root = this.focus = this.frames[0];
    this.whole = { ...this.root };
    this.showsBase = false;
    this.matches = null;

    this.search = withId("search", searchBox("Search the flame graph"));
    this.matched = withId("matched", element("span"));
    this.reset = withId("reset", element("button", "", "Reset zoom"));
    this.widths = withId("widths", element("button", "", "Widths: change"));
    this.widths.title = "Switch to the other profile's widths, to see the stacks that only it has";
    this.widths.hidden = !data.isDifferential;
    this.zoomed = withId("zoomed", element("div"));
    this.hint = withId("hint", element("div", "quiet"));
    const controls = element("div", "controls", this.search, this.widths, this.reset, this.matched);
    this.header = element("div", "flame-header", this.legend(), controls, this.zoomed);

    layer.addEventListener("click", (event) => onChoose(event.target.closest(".frame").frame));
    bindArrows(layer, ".frame", ({ frame }) => onChoose(frame));
    bindTooltip(layer, ".frame", tooltip, ({ frame }) => [this.nameOf(frame), this.factsOf(frame)]);
    this.reset.addEventListener("click", () => onChoose(this.root));
    this.widths.addEventListener("click", () => this.swapWidths());
    this.search.addEventListener("input", () => this.draw());
  }

  nameOf(frame) {
    return this.data.names[frame.name];
  }

  weightOf(frame) {
    return frame.isLeftOut ? 0 : this.showsBase ? frame.baseTotal : frame.total;
  }

  legend() {
    if (!this.data.isDifferential) return "";
    const steps = this.data.steps.map((label, colour) => {
      const step = element("span", "step", label);
      step.style.background = this.data.palette[colour];
      return step;
    });
    const caption = element("span", "quiet", "Change from the base, callees included");
    return withId("legend", element("div", "controls", element("div", "steps", ...steps), caption));
  }

  // Leaves the frames of the first row whose names are in the set, or all for null.
  narrow(names) {
    Object.assign(this.root, this.whole, names && { total: 0, self: 0, baseTotal: 0, baseSelf: 0 });
    let isLeftOut = false;
    for (const frame of this.frames.slice(1)) {
      if (frame.depth === 1) isLeftOut = !!names && !names.has(this.nameOf(frame));
      frame.isLeftOut = isLeftOut;
      if (!names || frame.depth > 1 || isLeftOut) continue;
      this.root.total += frame.total;
      this.root.baseTotal += frame.baseTotal;
    }
  }

  zoomTo(frame) {
    this.focus = frame;
    while (this.focus !== this.root && this.weightOf(this.focus) === 0) this.focus = this.focus.parent;
    this.tooltip.hidden = true;
    this.draw();
  }

  // Stacks that are gone have no width in the change, so the base's widths are the way to see them.
  swapWidths() {
    this.showsBase = !this.showsBase;
    this.widths.textContent = this.showsBase ? "Widths: base" : "Widths: change";
    this.zoomTo(this.focus);
  }

  drawFrame(frame, x, row, width) {
    const { geometry, palette, isDifferential } = this.data;
    const y = row * geometry.row;
    const box = shape("rect", { x, y, width, height: geometry.row - 1, fill: palette[frame.colour] });
    const attributes = { class: "frame", role: "button", tabindex: -1, "aria-label": this.nameOf(frame) };
    const group = shape("g", { ...attributes, "data-key": `frame ${frame.index}` }, box);
    const label = labelFor(this.nameOf(frame), width, geometry);
    if (label) group.append(shape("text", { x: x + geometry.padding, y: y + geometry.baseline }, label));
    if (frame.depth < this.focus.depth) group.classList.add("caller");
    if (this.matches) group.classList.add(this.matches[frame.name] ? "matched" : "unmatched");
    if (isDifferential) group.classList.add("changed");
    group.frame = frame;
    return group;
  }

  // The root, then the nearest of the frames above the focus.
  callers() {
    const callers = [];
    for (let at = this.focus.parent; at; at = at.parent) {
      if (callers.length < MOST_CALLERS || at === this.root) callers.unshift(at);
    }
    return callers;
  }

  // A sliver that stands for a frame too narrow to draw, if it or one of its callees matches.
  drawMark(frame, x, row) {
    for (let index = frame.index; index < frame.end; index++) {
      if (!this.matches[this.frames[index].name] || this.weightOf(this.frames[index]) === 0) continue;
      const mark = this.drawFrame(frame, x, row, MARK_WIDTH);
      mark.classList.replace("unmatched", "matched");
      return mark;
    }
    return null;
  }

  layOut() {
    const { focus, margin } = this;
    const { narrowest, mostRows } = this.data.geometry;
    const full = Math.max(this.layer.ownerSVGElement.getBoundingClientRect().width - 2 * margin, 1);
    const scale = full / Math.max(this.weightOf(focus), 1);
    const groups = this.callers().map((frame, row) => this.drawFrame(frame, margin, row, full));
    const firstRow = groups.length;
    const nextX = [margin];
    const marks = new Map(); // One per place, however many frames lie there.
    let rows = 0;
    let goesDeeper = false;
    for (let index = focus.index; index < focus.end; ) {
      const frame = this.frames[index];
      const level = frame.depth - focus.depth;
      const width = frame === focus ? full : this.weightOf(frame) * scale;
      const x = (nextX[level + 1] = nextX[level]);
      nextX[level] += width;
      if (width >= narrowest && level < mostRows) {
        groups.push(this.drawFrame(frame, x, firstRow + level, width));
        rows = Math.max(rows, firstRow + level + 1);
        index++;
        continue;
      }
      goesDeeper ||= width >= narrowest;
      index = frame.end;
      const mark = this.matches && this.drawMark(frame, x, firstRow + level);
      if (!mark) continue;
      marks.set(`${level} ${Math.floor(x / MARK_WIDTH)}`, mark);
      rows = Math.max(rows, firstRow + level + 1);
    }
    return { groups: [...groups, ...marks.values()], focused: groups[firstRow], rows, goesDeeper };
  }

  draw() {
    const query = this.search.value.trim();
    this.matches = query === "" ? null : this.data.names.map(matcherFor(query));
    const { groups, focused, rows, goesDeeper } = this.layOut();
    keepingFocus(
      () => {
        this.layer.replaceChildren();
        for (const group of groups) this.layer.append(group);
        setTabStop(this.layer, focused);
        this.reset.hidden = this.zoomed.hidden = this.focus === this.root;
      },
      () => focused,
    );
    // A finger cannot hover, so this is where it learns a cost.
    const facts = this.factsOf(this.focus).map(([name, value]) => ` · ${name} ${value}`);
    this.zoomed.replaceChildren(element("b", "", this.nameOf(this.focus)), ...facts);
    this.showMatchedShare();
    this.hint.textContent = goesDeeper
      ? "The stacks go deeper: choose a frame in the last row to follow them."
      : "Callers are above their callees. Choose a frame to zoom, / to search, Esc to go back.";
    this.onDraw(rows * this.data.geometry.row);
  }

  // A match inside a match counts once.
  matchedWithin(top) {
    let sum = 0;
    for (let index = top.index; index < top.end; ) {
      const frame = this.frames[index];
      if (this.matches[frame.name]) sum += this.weightOf(frame);
      index = this.matches[frame.name] ? frame.end : index + 1;
    }
    return sum;
  }

  showMatchedShare() {
    const { root, focus } = this;
    this.matched.hidden = !this.matches;
    if (!this.matches) return;
    const sum = this.matchedWithin(root);
    const share = (this.data.omitted > 0 ? "at least " : "") + formatShare(sum, this.weightOf(root));
    this.matched.textContent = `Matched: ${share} (${formatCost(sum, this.data.unit)})`;
    if (focus === root) return;
    this.matched.append(`, ${formatShare(this.matchedWithin(focus), this.weightOf(focus))} of this zoom`);
  }

  factsOf(frame) {
    const { root, focus } = this;
    const { unit } = this.data;
    const withShare = (cost, whole) => `${formatCost(cost, unit)} (${formatShare(cost, whole)})`;
    const facts = [
      ["Total", withShare(frame.total, root.total)],
      ["Self", withShare(frame.self, root.total)],
    ];
    if (this.data.isDifferential) {
      facts.push(
        ["Base total", withShare(frame.baseTotal, root.baseTotal)],
        ["Total change", formatChange(frame.baseTotal, frame.total, unit)],
        ["Self change", formatChange(frame.baseSelf, frame.self, unit)],
      );
    }
    if (focus !== root && frame.depth > focus.depth) {
      facts.push(["Of this zoom", formatShare(this.weightOf(frame), this.weightOf(focus))]);
    }
    return facts;
  }
}
