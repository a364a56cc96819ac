// A table that sorts and searches. Only the rows in view exist as elements, so thousands stay quick.
//
// A column has a `heading`, the `value` of a row that it sorts by, and `show` for that value and its
// row. One that `isWide` is left out on a phone. The first holds names. At first the rows are
// sorted by the one that `leads`, or else by the second.

const FIRST_ROWS = 15;
const MORE_ROWS = 200;

const orBlank = (format) => (value) => (value ? format(value) : "");

function nameColumn(heading, showName = (name) => name) {
  const show = (name, row) => {
    const place = row.location ? element("span", "place", row.location) : "";
    return element("span", "name", showName(name, row), place);
  };
  return { heading, isText: true, value: (row) => row.name, show };
}

function figureColumn(heading, key, format, isWide = false) {
  return { heading, isWide, value: (row) => row[key] ?? 0, show: orBlank(format) };
}

// The bars compare the rows with one another.
function costColumns(rows) {
  const largest = rows.reduce((most, row) => Math.max(most, row.cost), 0);
  const show = (value, row) => {
    return element("span", "share", row.isRest ? "" : meter(value, largest), percent(value, data.cost, 1));
  };
  return [figureColumn(data.costName, "cost", cost), { heading: "Share", value: (row) => row.cost, show }];
}

class Table {
  constructor(id) {
    Object.assign(this, { findKey: `${id}-find`, sortKey: `${id}-sort`, shown: FIRST_ROWS });
    this.search = searchBox("Search the table");
    this.count = element("span", "quiet count");
    this.count.role = "status";
    this.controls = element("div", "controls", this.search, this.count);
    this.table = element("table");
    this.more = element("button", "", "Show more");
    this.terms = element("details", "terms");
    const below = element("div", "controls", this.more, this.terms);
    this.box = element("div", "table", this.controls, this.table, below);
    find(`#${id}`).append(this.box);

    this.search.addEventListener("input", () => go({ [this.findKey]: this.search.value }, { replaces: true }));
    this.more.addEventListener("click", () => this.showMore());
  }

  // Draws whenever one of `keys` of the view changes. `contentOf` gives the `columns` and `rows`, the
  // `rest` that stays below them, and a `caveat` about what a search misses.
  follow(keys, contentOf) {
    watch(keys, () => {
      this.content = contentOf();
      this.shown = FIRST_ROWS;
    });
    watch([...keys, this.findKey, this.sortKey], () => this.draw());
  }

  showMore() {
    const first = this.shown;
    this.shown += MORE_ROWS;
    this.draw();
    const row = this.table.tBodies[0].rows[first];
    row.tabIndex = -1;
    row.focus();
  }

  order(columns) {
    const sort = view[this.sortKey] ?? "";
    const column = columns.find(({ heading }) => heading === sort.replace(/^-/, ""));
    return { column: column ?? columns.find(({ leads }) => leads) ?? columns[1], isDescending: !column || sort.startsWith("-") };
  }

  heading(column, order) {
    const button = element("button", "", column.heading);
    const cell = element("th", this.classOf(column), button);
    const isSorted = column === order.column;
    if (isSorted) cell.ariaSort = order.isDescending ? "descending" : "ascending";
    if (TERMS[column.heading]) button.dataset.term = column.heading;
    button.dataset.key = `${this.sortKey} ${column.heading}`;
    const sign = (isSorted ? order.isDescending : column.isText) ? "" : "-";
    button.addEventListener("click", () => go({ [this.sortKey]: sign + column.heading }));
    return cell;
  }

  classOf({ isText, isWide }) {
    return `${isText ? "text" : ""} ${isWide ? "wide" : ""}`;
  }

  line(row, columns) {
    const cells = columns.map((column) => {
      return element("td", this.classOf(column), column.show(column.value(row), row));
    });
    return Object.assign(element("tr", "", ...cells), { row });
  }

  draw() {
    const { rows, rest = [], caveat = "" } = this.content;
    const columns = this.content.columns.filter(({ value }, index) => index < 2 || rows.some(value));
    const query = view[this.findKey] ?? "";
    const isSearching = query.trim() !== "";
    const matches = matcherFor(query);
    const found = rows.filter((row) => !isSearching || matches(row.name) || matches(row.location ?? ""));
    const order = this.order(columns);
    const { value, isText } = order.column;
    const compare = isText ? new Intl.Collator("en").compare : (a, b) => a - b;
    found.sort((a, b) => (order.isDescending ? -1 : 1) * compare(value(a), value(b)));

    const lines = found.slice(0, this.shown).map((row) => this.line(row, columns));
    // With a line for the rows that are not drawn yet, the table still adds up to the whole.
    const undrawn = this.content.rest ? found.slice(this.shown) : [];
    const more = { name: counted(undrawn.length, "more row"), cost: undrawn.reduce((sum, row) => sum + row.cost, 0) };
    const footer = isSearching ? [] : [...(more.cost > 0 ? [more] : []), ...rest];
    const below = footer.map((row) => this.line({ ...row, isRest: true }, columns));
    this.table.replaceChildren(
      element("thead", "", element("tr", "", ...columns.map((column) => this.heading(column, order)))),
      element("tbody", "", ...lines),
      element("tfoot", "", ...below),
    );
    this.search.value = query;
    this.controls.hidden = query === "" && rows.length <= FIRST_ROWS && caveat === "" && !this.content.isLong;
    this.more.hidden = lines.length === found.length;
    const shown = `${formatCount(lines.length)} of ${counted(found.length, isSearching ? "matching row" : "row")}.`;
    this.count.replaceChildren(found.length === 0 ? "No row matches." : shown, " ", ...prose(isSearching ? caveat : ""));
    this.explain(columns.map(({ heading }) => heading).filter((heading) => TERMS[heading]));
    this.markSelected();
  }

  markSelected() {
    for (const line of this.table.tBodies[0].rows) {
      line.classList.toggle("selected", this.content.isSelected?.(line.row) ?? false);
    }
  }

  explain(headings) {
    const entries = headings.flatMap((name) => [element("dt", "", name), element("dd", "", TERMS[name])]);
    this.terms.replaceChildren(element("summary", "", "What the columns mean"), element("dl", "", ...entries));
    this.terms.hidden = headings.length === 0;
  }
}
