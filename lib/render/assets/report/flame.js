// The flame graph, narrowed to what is selected.

function drawFlame() {
  const [section, svg] = [find("#flame"), find("#flame svg")];
  const { hasCrates } = data.flame;

  // A frame of the first row is a crate or file, so choosing it selects that.
  function onChoose(frame) {
    const run = hasCrates && frame.depth === 1 && data.runs.find(({ frames }) => frames.includes(flame.nameOf(frame)));
    const leaves = frame === flame.root && flame.focus === frame;
    if (run && !selectedRun()) go(selectingRun(run));
    else go(leaves ? NOTHING : { frame: run || frame === flame.root ? null : frame.index });
    if (flame.header.getBoundingClientRect().top < find("#bar").offsetHeight) {
      scrollBy(0, section.getBoundingClientRect().top - find("#bar").offsetHeight);
    }
  }

  // It never shrinks, since the page would then move under the pointer.
  const onDraw = (height) => svg.setAttribute("height", Math.max(height, Math.min(svg.clientHeight, 360)));
  const flame = new FlameView(data.flame, { layer: find("#frames"), margin: 0, tooltip, onChoose, onDraw });
  svg.before(flame.header);
  svg.after(flame.hint);
  const measure = data.unit === "ns" ? term("Thread time", "thread time") : data.unit;
  section.querySelector("p").append("What the compiler did inside what. A frame's width is its ", measure, ", and its share is of this graph's top frame.");

  watch(["run", "own"], () => {
    const runs = selectedRun() ? [selectedRun()] : showsOwn() && data.runs.filter(({ own }) => own);
    flame.narrow(hasCrates && runs ? new Set(runs.flatMap(({ frames }) => frames)) : null);
    section.querySelector("h2").textContent = `Flame graph${scopeName() ? ` of ${scopeName()}` : ""}`;
  });
  watch(["run", "own", "frame"], () => {
    flame.search.value = view["flame-find"] ?? "";
    flame.zoomTo(flame.frames[Number(view.frame)] ?? flame.root);
  });
  watch(["flame-find"], () => {
    if (flame.search.value === (view["flame-find"] ?? "")) return;
    flame.search.value = view["flame-find"] ?? "";
    flame.draw();
  });
  flame.search.addEventListener("input", () => go({ "flame-find": flame.search.value }, { replaces: true }));
  addEventListener("resize", () => flame.draw());
}
