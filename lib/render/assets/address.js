// The view lives in the address, after its "#", so that Back works and a link can be shared.

const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
let view = readAddress();
let lastSection; // Where the user last pointed or typed.
const watchers = [];

// Calls `draw` at first, and whenever one of these parts of the view changes.
function watch(keys, draw) {
  watchers.push({ keys, draw });
}

function redraw() {
  const section = document.activeElement.closest("section");
  const drawChanged = () => {
    for (const watcher of watchers) {
      const seen = JSON.stringify(watcher.keys.map((key) => view[key]));
      if (seen !== watcher.seen) watcher.draw();
      watcher.seen = seen;
    }
  };
  keepingFocus(drawChanged, () => (section ? section.querySelector("h1, h2") : find("nav a")));
}

function addressWith(changes) {
  const entries = Object.entries({ ...view, at: lastSection ?? view.at, ...changes });
  return `#${new URLSearchParams(entries.filter(([, value]) => (value ?? "") !== ""))}`;
}

function jumpTo(id) {
  const section = [...document.querySelectorAll("section")].find((each) => each.id === id);
  if (!section) return;
  const below = section.getBoundingClientRect().top - find("#bar").offsetHeight;
  scrollTo(0, section === find("section") ? 0 : scrollY + below);
  section.querySelector("h1, h2").focus({ preventScroll: true });
}

// A null takes that part out of the view, and `at` names a section to jump to.
function go(changes, { replaces = false } = {}) {
  const address = addressWith(changes);
  history[replaces || address === location.hash ? "replaceState" : "pushState"]("drawn", "", address);
  view = readAddress();
  redraw();
  if (changes.at) jumpTo((lastSection = changes.at));
}

function link(changes, ...children) {
  const made = element("a", "", ...children);
  const update = () => (made.href = addressWith(changes));
  made.dataset.key = JSON.stringify(changes);
  for (const type of ["pointerenter", "focus"]) made.addEventListener(type, update);
  made.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(changes);
  });
  update();
  return made;
}

// The browser itself scrolls back to where a view that we drew was left.
function followAddress() {
  view = readAddress();
  lastSection = undefined;
  redraw();
  if (!history.state) jumpTo(view.at);
  history.replaceState("drawn", "");
}

addEventListener("popstate", followAddress);
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, ({ target }) => (lastSection = target.closest("section")?.id ?? lastSection), true);
}
