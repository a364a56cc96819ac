// Draws the sections that have something to show, and the bar above them.

const SECTIONS = {
  overview: [true, drawOverview],
  changes: [data.changes, () => drawChanges(data.changes)],
  timeline: [data.steps.length, drawTimeline],
  runs: [data.runs.length + data.steps.length, drawRuns],
  rows: [groupings.length, drawRows],
  flame: [data.flame, drawFlame],
  dependencies: [data.dependencies.length, drawDependencies],
  edits: [data.edits.length, drawEdits],
  artifacts: [data.artifacts.length, drawArtifacts],
};

for (const [id, [hasContent, draw]] of Object.entries(SECTIONS)) {
  const section = find(`#${id}`);
  if (!hasContent) {
    section.remove();
    continue;
  }
  draw();
  const heading = Object.assign(section.querySelector("h1, h2"), { tabIndex: -1 });
  find("nav").append(link({ at: id }, section.dataset.menu ?? heading.textContent));
}

const [ownSwitch, selection] = [find("#own input"), find("#selection")];
find("#own").hidden = !hasOwnPart;
ownSwitch.addEventListener("change", () => {
  const dropsRun = ownSwitch.checked && !selectedRun()?.own;
  go({ ...(dropsRun && { run: null, step: null }), own: ownSwitch.checked ? 1 : null, frame: null });
});
selection.addEventListener("click", () => go(NOTHING));
watch(["own", "run", "step"], () => {
  const name = selectedRun()?.name ?? selectedStep()?.label;
  ownSwitch.checked = showsOwn();
  selection.hidden = !name;
  selection.ariaLabel = `Clear the selection of ${name}`;
  selection.replaceChildren(element("span", "", name ?? ""), "✕");
  document.documentElement.style.scrollPaddingTop = `${find("#bar").offsetHeight + 8}px`;
});

// The one that the user is in, or else the first in view, or else that of the code.
function nearestSearch() {
  const boxes = [...document.querySelectorAll("input[type=search]")].filter((box) => box.offsetParent);
  const isInView = (box) => {
    const { top, bottom } = box.closest("section").getBoundingClientRect();
    return top < innerHeight / 2 && bottom > innerHeight / 3;
  };
  const isAtFocus = (box) => box.closest("section").contains(document.activeElement);
  return boxes.find(isAtFocus) ?? boxes.find(isInView) ?? boxes.find((box) => box.closest("#rows"));
}

bindKeys(nearestSearch, () => go(view.frame ? { frame: null } : NOTHING));
followAddress();
