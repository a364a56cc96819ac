// One series as a line over the commits, with its changes marked.

const data = readData("history-data");
const commitName = (index) => data.commits[index][0];
const commitDate = (index) => new Date(data.commits[index][1] * 1000).toISOString().slice(0, 10);

// As FormatFigure does.
function formatFigure(value, unit) {
  const size = Math.abs(value);
  const isWhole = size >= 1000 || Number.isInteger(size);
  let text = `${isWhole ? formatCount(size) : Number(size.toPrecision(4))} ${unit}`.trim();
  if (isWhole && unit === "ns") text = formatCost(size, unit);
  if (isWhole && unit === "bytes") text = formatBytes(size);
  return (value < 0 ? "−" : "") + text;
}

function lineThrough(points) {
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [picture, line] = [make("svg"), make("polyline")];
  picture.setAttribute("viewBox", "0 0 100 100");
  picture.setAttribute("preserveAspectRatio", "none");
  line.setAttribute("points", [points[0], ...points].map(([x, y]) => `${x.toFixed(3)},${y.toFixed(2)}`).join(" "));
  picture.append(line);
  return picture;
}

function markOf(change, across) {
  const band = element("i", `band ${change.mood}`);
  band.dataset.change = change.key;
  band.style.left = `${across(change.base)}%`;
  band.style.width = `${across(change.last) - across(change.base)}%`;
  const mark = link({ open: change.key }, change.after > change.before ? "▲" : "▼");
  mark.className = `mark ${change.mood}`;
  mark.ariaLabel = mark.title = `${change.size} ${change.place}`;
  mark.dataset.key = `mark ${change.key}`;
  mark.style.left = `${across((change.base + change.last) / 2)}%`;
  return [band, mark];
}

// The pointer and the arrow keys both read the points off.
function bindReading(plot, series, places) {
  const cursor = Object.assign(element("i", "cursor"), { hidden: true });
  let at = places.length - 1;
  const show = (point) => {
    at = Math.max(0, Math.min(point, places.length - 1));
    [cursor.style.left, cursor.style.top] = places[at].map((share) => `${share}%`);
    cursor.hidden = false;
    const commit = series.commits[at];
    const facts = [[series.measure, formatFigure(series.values[at], series.unit)], ["Date", commitDate(commit)]];
    showTooltipAt(tooltip, cursor, commitName(commit), facts);
  };
  const follow = ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    const distance = (point) => Math.abs(places[point][0] - (100 * (clientX - left)) / width);
    show(places.reduce((best, _, point) => (distance(point) < distance(best) ? point : best), 0));
  };
  for (const type of ["pointermove", "pointerdown"]) plot.addEventListener(type, follow);
  plot.addEventListener("focus", () => show(at));
  plot.addEventListener("keydown", (event) => {
    const stride = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (!stride || event.altKey) return;
    event.preventDefault();
    show(at + stride);
  });
  const hide = ({ pointerType }) => pointerType === "touch" || (cursor.hidden = tooltip.hidden = true);
  for (const type of ["pointerleave", "blur"]) plot.addEventListener(type, hide);
  plot.append(cursor);
}

function chartOf(series) {
  const { values, commits, unit } = series;
  let [low, high] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
  // The scale spans 2% at least, or a few instructions would look like a cliff.
  const spare = Math.max((Math.abs(high) / 50 || 1) - (high - low), 0) / 2;
  [low, high] = [low >= 0 ? Math.max(low - spare, 0) : low - spare, high + spare];
  const last = data.commits.length - 1;
  const across = (commit) => (last === 0 ? 50 : (100 * commit) / last);
  const places = values.map((value, point) => [across(commits[point]), 96 - (92 * (value - low)) / (high - low)]);
  const plot = element("div", "plot", lineThrough(places), ...series.changes.flatMap((change) => markOf(change, across)));
  Object.assign(plot, { tabIndex: 0, role: "group", ariaLabel: `${series.title}. The arrow keys read its values.` });
  bindReading(plot, series, places);
  const scale = element("div", "scale", ...[high, low].map((value) => element("span", "", formatFigure(value, unit))));
  const ends = element("div", "ends", ...[0, last].map((commit) => element("span", "", commitDate(commit))));
  return element("div", "chart", scale, plot, ends);
}
