// The parts from which the report and the history build their sections.

const find = (selector) => document.querySelector(selector);
const tooltip = find("body > .tooltip");

// What stands between backticks is code.
function prose(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? element("code", "", part) : part));
}

// So that a long name wraps between its parts.
function breakable(name) {
  return name.split(/(?<=::|\/)/).flatMap((part) => [part, element("wbr")]);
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
