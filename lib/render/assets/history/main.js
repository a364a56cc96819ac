// The list of changes, and a card for each series with its chart and the causes of its changes.

const FIRST_FINDINGS = 10;
const FIRST_CARDS = 30;

function placeOf({ isDrift, isOneCommit, commit, base, last }) {
  if (isOneCommit) return `step at ${commitName(commit)}`;
  const range = `${commitName(base)}..${commitName(last)}`;
  return isDrift ? `drift over ${range}` : `step in ${range}`;
}

for (const series of data.series) {
  let commit = 0;
  series.commits = series.values.map((_, point) => (commit += series.strides[point] ?? 1));
  series.title = `${series.name}: ${series.measure}`;
  for (const change of series.changes) {
    change.series = series;
    // It stays the same when the page is drawn again with more commits.
    change.key = `${series.title} ${change.isDrift ? "from" : "at"} ${commitName(change.commit)}`;
    change.mood = change.isWorse ? "worse" : "better";
    change.magnitude = Math.abs(change.percent ?? 100);
    change.size = change.percent === null ? "from 0" : `${change.percent < 0 ? "−" : "+"}${change.magnitude.toFixed(2)}%`;
    change.place = placeOf(change);
  }
}
const findings = data.findings.map(([series, change]) => data.series[series].changes[change]);
const ranked = [...new Set([...findings.map(({ series }) => series), ...data.series])];
ranked.sort((a, b) => b.isMain - a.isMain);
const hasOthers = data.series.some(({ isMain }) => isMain) && data.series.some(({ isMain }) => !isMain);
const isListed = ({ isMain }) => isMain || !hasOthers || view.all === "1";
const differenceOf = ([, , before, after]) => (after ?? 0) - (before ?? 0);

function moreLink(key, count) {
  const made = link({ [key]: 1 }, `Show ${formatCount(count)} more`);
  return element("p", "more", made);
}

function drawFindings() {
  const listed = findings.filter(({ series }) => isListed(series));
  const shown = view["all-changes"] ? listed : listed.slice(0, FIRST_FINDINGS);
  const largest = listed.reduce((most, { magnitude }) => Math.max(most, magnitude), 0);
  const rows = shown.map((change) => {
    const culprit = change.causes.find((cause) => differenceOf(cause) > 0 === change.after > change.before);
    const row = link(
      { open: change.key, find: null },
      element("span", `size ${change.mood}`, change.size),
      meter(change.magnitude, largest, change.mood),
      element("span", "name", ...breakable(change.series.title)),
      element("span", "", change.place, ...(culprit ? [", most of all in ", element("code", "", culprit[0])] : [])),
    );
    row.addEventListener("click", showOpened);
    return Object.assign(row, { className: "finding" });
  });
  if (shown.length < listed.length) rows.push(moreLink("all-changes", listed.length - shown.length));
  find("#findings").replaceChildren(...(rows.length > 0 ? rows : ["No series has a step or a drift."]));
}

function causeTable({ causes, causeKind, causeUnit }) {
  const figure = (value) => (value === null ? "–" : formatFigure(value, causeUnit));
  const rows = causes.map((cause) => {
    const [name, file, before, after] = cause;
    const difference = differenceOf(cause);
    return element(
      "tr",
      "",
      element("td", "name", ...breakable(name), element("span", "place", file)),
      element("td", difference > 0 ? "worse" : "better", (difference > 0 ? "+" : "") + figure(difference)),
      ...[before, after].map((value) => element("td", "wide", figure(value))),
    );
  });
  const headings = [`Own cost of each ${causeKind}`, "Difference", "Before", "After"];
  const cells = headings.map((text, index) => element("th", index > 1 ? "wide" : "", text));
  return element("table", "", element("thead", "", element("tr", "", ...cells)), element("tbody", "", ...rows));
}

function entryOf(change) {
  const { series, commit, base, last } = change;
  const levels = [change.before, change.after].map((value) => formatFigure(value, series.unit)).join(" → ");
  const summary = element("summary", "", element("b", change.mood, change.size), ` ${change.place}, which is ${change.mood}`);
  const notes = [`${levels}, between ${commitName(base)} (${commitDate(base)}) and ${commitName(last)} (${commitDate(last)}).`];
  if (!change.isDrift && last > base + 1) notes.push(`${commitName(commit)} is most likely the first that has it.`);
  if (change.causes.length === 0) notes.push("No detail tells what moved inside it.");
  const body = element("div", "", element("p", "quiet", notes.join(" ")), change.causes.length > 0 ? causeTable(change) : "");
  const entry = element("details", "", summary, body);
  entry.dataset.change = change.key;
  summary.addEventListener("click", (event) => {
    event.preventDefault();
    go({ open: entry.open ? null : change.key });
  });
  return entry;
}

function cardOf(series) {
  const about = [series.machine, series.toolchain, series.moreIsBetter ? "more is better" : ""].filter(Boolean);
  const heading = element("h3", "", ...breakable(series.title), element("span", "place", about.join(" · ")));
  const latest = element("span", "", formatFigure(series.values.at(-1), series.unit));
  const changes = series.changes.toSorted((a, b) => b.magnitude - a.magnitude);
  return element("article", "panel card", element("header", "", heading, latest), chartOf(series), ...changes.map(entryOf));
}

function drawCards() {
  const matches = view.find ? matcherFor(view.find) : () => true;
  const listed = ranked.filter((series) => isListed(series) && matches(series.title));
  const shown = view["all-charts"] ? listed : listed.slice(0, FIRST_CARDS);
  const hidden = listed.length - shown.length;
  const opened = findings.find(({ key }) => key === view.open)?.series;
  if (opened && !shown.includes(opened) && matches(opened.title)) shown.push(opened);
  const cards = shown.map((series) => (series.card ??= cardOf(series)));
  const end = hidden > 0 ? moreLink("all-charts", hidden) : cards.length === 0 ? "No series matches." : "";
  // Replacing a card would take the focus from the mark or the line that was just chosen.
  const drawn = [...document.querySelectorAll(".card")];
  const isSame = cards.length > 0 && cards.length === drawn.length && cards.every((card, index) => card === drawn[index]);
  if (!isSame) find("#cards").replaceChildren(...cards, end);
  for (const each of document.querySelectorAll("[data-change]")) {
    const isOpen = each.dataset.change === view.open;
    each.matches("details") ? (each.open = isOpen) : each.classList.toggle("chosen", isOpen);
  }
}

function showOpened() {
  const entry = find("#cards details[open]");
  entry?.closest(".card").scrollIntoView();
  entry?.scrollIntoView({ block: "nearest" });
  entry?.firstChild.focus({ preventScroll: true });
}

function drawWarnings() {
  const box = Object.assign(find("#warnings"), { hidden: data.warnings.length === 0, open: data.isDamaged });
  box.querySelector("summary").append(counted(data.warnings.length, "warning"));
  box.querySelector("ul").append(...data.warnings.map((text) => element("li", "", ...prose(text))));
}

const lastCommit = data.commits.length - 1;
find("#extent").append(
  `${formatCount(data.series.length)} series over ${counted(data.commits.length, "commit")} of ${data.branch}, `,
  `up to ${commitName(lastCommit)} of ${commitDate(lastCommit)}`,
);
find("nav").append(link({ at: "changes" }, "Changes"), link({ at: "charts" }, "Charts"));
drawWarnings();

const [allSwitch, search] = [find("#all input"), searchBox("Search the series")];
find("#all").hidden = !hasOthers;
find("#charts .controls").append(search);
allSwitch.addEventListener("change", () => go({ all: allSwitch.checked ? 1 : null }));
search.addEventListener("input", () => go({ find: search.value }, { replaces: true }));
watch(["all", "find"], () => {
  allSwitch.checked = view.all === "1";
  search.value = view.find ?? "";
});
watch(["all", "all-changes"], drawFindings);
watch(["all", "all-charts", "find", "open"], drawCards);
bindKeys(() => search, () => go({ open: null }));
const isFirstVisit = !history.state;
followAddress();
if (isFirstVisit) showOpened();
