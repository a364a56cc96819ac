// A sortable, searchable table. Only the rows in view exist as elements, so thousands stay quick.

const FIRST_ROWS = 15;
const MORE_ROWS = 200;

function formatBytes(bytes) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  let step = 0;
  for (; bytes >= 1023.995 && step < units.length - 1; step++) bytes /= 1024;
  return `${bytes.toFixed(step === 0 ? 0 : 2)} ${units[step]}`;
}

function formatNumber(value, { measure, isChange }) {
  const size = Math.abs(value);
  const formats = {
    ns: () => formatCost(size, "ns"),
    bytes: () => formatBytes(size),
    percent: () => `${size.toFixed(2)}%`,
    count: () => formatCount(size),
  };
  if (value === 0 && !isChange && measure !== "percent") return "";
  return (value < 0 ? "−" : isChange && value > 0 ? "+" : "") + formats[measure]();
}

function tableCell(value, column) {
  if (column.measure === "text") return element("td", "text", value ?? "");
  if (value === null) return element("td");
  const direction = !column.isChange || value === 0 ? "" : value > 0 ? "up" : "down";
  return element("td", direction, formatNumber(value, column));
}

// `sortedBy` is the column that the rows should start out in descending order of, if any.
function makeTable({ columns, rows }, sortedBy) {
  const body = element("tbody");
  const headings = columns.map((column, index) => {
    const button = element("button", "", column.heading);
    button.addEventListener("click", () => sortBy(index));
    return element("th", column.measure === "text" ? "text" : "", button);
  });
  const search = element("input");
  Object.assign(search, { type: "search", placeholder: "Search (text or regex)" });
  search.setAttribute("aria-label", `Search by ${columns[0].heading}`);
  const count = element("span", "quiet");
  const more = element("button", "", "Show more");
  let shown = FIRST_ROWS;

  function draw() {
    const matches = matcherFor(search.value);
    const found = search.value === "" ? rows : rows.filter((row) => matches(row[0]));
    const lines = found.slice(0, shown).map((row) => {
      return element("tr", "", ...row.map((value, index) => tableCell(value, columns[index])));
    });
    body.replaceChildren(...lines);
    count.textContent = `${formatCount(lines.length)} of ${counted(found.length, "row")}`;
    more.hidden = lines.length === found.length;
  }

  function sortBy(index) {
    const isText = columns[index].measure === "text";
    const previous = headings[index].getAttribute("aria-sort");
    const ascending = previous === null ? isText : previous === "descending";
    for (const heading of headings) heading.removeAttribute("aria-sort");
    headings[index].setAttribute("aria-sort", ascending ? "ascending" : "descending");
    const compare = isText ? (a, b) => (a ?? "").localeCompare(b ?? "") : (a, b) => a - b;
    rows.sort((a, b) => (ascending ? 1 : -1) * compare(a[index], b[index]));
    draw();
  }

  search.addEventListener("input", draw);
  more.addEventListener("click", () => {
    shown += MORE_ROWS;
    draw();
  });
  if (sortedBy === undefined) draw();
  else sortBy(sortedBy);

  const table = element("table", "", element("thead", "", element("tr", "", ...headings)), body);
  if (rows.length <= FIRST_ROWS) return element("div", "table", table);
  const below = element("div", "controls", more);
  return element("div", "table long", element("div", "controls", search, count), table, below);
}
