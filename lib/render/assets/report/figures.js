// Numbers as the report shows them.

const cost = (value) => formatCost(value, data.unit);
const time = (value) => formatCost(value, "ns");

// For an estimate, which two digits do justice to.
function roughTime(value) {
  const [size, unit] = time(Number(value.toPrecision(2))).split(" ");
  return `${Number(size)} ${unit}`;
}

function percent(part, whole, digits = 0) {
  const share = whole > 0 ? (100 * part) / whole : 0;
  const least = 10 ** -digits;
  return part > 0 && share < least / 2 ? `<${least.toFixed(digits)}%` : `${share.toFixed(digits)}%`;
}

function formatBytes(bytes) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  let step = 0;
  for (; bytes >= 1023.995 && step < units.length - 1; step++) bytes /= 1024;
  return `${bytes.toFixed(step === 0 ? 0 : 2)} ${units[step]}`;
}

// A track that stands for `whole`, filled as far as `part`.
function meter(part, whole, className = "") {
  const fill = element("i", className);
  fill.style.width = `${whole > 0 ? Math.min((100 * part) / whole, 100) : 0}%`;
  return element("span", "meter", fill);
}

// A list of things with a figure each.
function figureList(entries, more = 0) {
  const items = entries.map(([what, figure]) => {
    return element("li", "", element("span", "", ...[what].flat()), element("span", "", figure));
  });
  if (more > 0) items.push(element("li", "quiet", `and ${formatCount(more)} more`));
  return element("ul", "figures", ...items);
}
