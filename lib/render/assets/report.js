// Fills the report's sections, and drops those that have nothing to show.

const data = readData("report-data");
const find = (selector) => document.querySelector(selector);

for (const { name, value } of data.headlines) {
  find("#headlines").append(element("div", "", element("dt", "", name), element("dd", "", value)));
}

for (const { subject, claim, advice } of data.findings) {
  const parts = [element("b", "", subject), ` ${claim}`, element("span", "quiet", advice)];
  find("#findings ol").append(element("li", "", ...parts));
}
find("#nothing-found").hidden = data.findings.length > 0;
find("#items-hint").hidden = "items" in data.tables;

if (data.compiler === "clang") {
  find("#crates h2").textContent = "Files";
  find("#modules h2").textContent = "Classes and namespaces";
  find("#queries h2").textContent = "Activities";
}

for (const id of ["changes", "crates", "headers", "templates", "items", "modules", "queries", "artifacts"]) {
  const tables = data.tables[id] ?? [];
  find(`#${id}`).append(...tables.map((table) => makeTable(table, id === "crates" ? 1 : undefined)));
  if (tables.length === 0) find(`#${id}`).remove();
}

if (data.timeline.length === 0) find("#timeline").remove();
else drawTimeline(data.timeline, find("#lanes"), find("#axis"), find("body > .tooltip"));

if (find("#flame iframe").srcdoc === "") find("#flame").remove();

const unlisted = data.warningCount - data.warnings.length;
const warnings = [...data.warnings, ...(unlisted > 0 ? [`and ${formatCount(unlisted)} more`] : [])];
find("#warnings ul").append(...warnings.map((text) => element("li", "", text)));
if (warnings.length === 0) find("#warnings").remove();

for (const section of document.querySelectorAll("section")) {
  const link = element("a", "", section.querySelector("h2").textContent);
  link.href = `#${section.id}`;
  find("nav").append(link);
}
