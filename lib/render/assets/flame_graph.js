// Replaces the still picture with one that fills the window and can be zoomed and searched.

const LEAST_HEIGHT = 260; // Room for the tooltip.

const data = readData("flame-data");
const svg = document.getElementById("flame-graph");
const layer = document.getElementById("frames");
const tooltip = Object.assign(element("div", "tooltip"), { hidden: true });
const gap = element("div", "gap"); // The frames show through it.

// HTML wraps its lines, and SVG does not.
const headings = ["title", "subtitle"].map((id) => {
  return withId(id, element("div", "", document.getElementById(id).textContent));
});
document.getElementById("still").remove();

function fitAround(rowsHeight) {
  gap.style.height = `${rowsHeight}px`;
  layer.setAttribute("transform", `translate(0 ${gap.offsetTop})`);
  const height = Math.max(page.offsetHeight, LEAST_HEIGHT);
  svg.setAttribute("height", height);
  // A page that embeds the graph need not guess its height.
  if (window.frameElement) window.frameElement.style.height = `${height}px`;
}

function choose(frame) {
  flame.zoomTo(frame);
  scrollTo(0, 0);
}

const { margin } = data.geometry;
const flame = new FlameView(data, { layer, margin, tooltip, onChoose: choose, onDraw: fitAround });
const viewport = Object.assign(element("meta"), { name: "viewport", content: "width=device-width" });
const page = element("div", "", viewport, ...headings, flame.header, gap, flame.hint, tooltip);
svg.append(shape("foreignObject", { id: "overlay", width: "100%", height: "100%" }, page));
svg.removeAttribute("viewBox");
svg.setAttribute("width", "100%");
document.title = headings[0].textContent;

bindKeys(() => flame.search, () => choose(flame.root));
addEventListener("resize", () => flame.draw());
addEventListener("load", () => flame.draw());
flame.draw();
