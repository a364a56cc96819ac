// Lets the keyboard reach all that the mouse does.

// "/" goes to the box that `searchOf` gives, and Escape clears that or else calls `reset`.
function bindKeys(searchOf, reset) {
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" && event.key !== "Escape") return;
    const search = searchOf();
    if (event.key === "/" && search && event.target !== search) {
      event.preventDefault();
      search.focus();
    } else if (event.key === "Escape" && search?.value) {
      search.value = "";
      search.dispatchEvent(new Event("input"));
    } else if (event.key === "Escape") {
      reset();
    }
  });
}

// Left and right stay in the row. Up and down take the nearest in the next row that has any.
function neighbourOf(current, items, key) {
  const from = current.getBoundingClientRect();
  const sign = key === "ArrowRight" || key === "ArrowDown" ? 1 : -1;
  const isInRow = key === "ArrowLeft" || key === "ArrowRight";
  const middle = from.left + from.width / 2;
  const place = items.indexOf(current);
  let best = null;
  let least = Infinity;
  items.forEach((item, index) => {
    const box = item.getBoundingClientRect();
    const rise = sign * Math.round(box.top - from.top);
    const distance = isInRow
      ? sign * (box.left - from.left || (index - place) / 1e6)
      : rise * 1e6 + Math.max(box.left - middle, middle - box.right, 0);
    if ((isInRow ? rise === 0 : rise > 0) && distance > 0 && distance < least) {
      [best, least] = [item, distance];
    }
  });
  return best;
}

// Thousands of bars are one stop for the Tab key. Call `setTabStop` after drawing them.
function bindArrows(container, selector, activate) {
  container.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!target.matches(selector) || event.altKey || event.ctrlKey || event.metaKey) return;
    if (key === "Enter" || key === " ") {
      event.preventDefault();
      activate(target);
    } else if (key.startsWith("Arrow")) {
      event.preventDefault();
      const next = neighbourOf(target, [...container.querySelectorAll(selector)], key);
      setTabStop(container, next ?? target);
      next?.focus();
    }
  });
}

function setTabStop(container, item) {
  container.querySelector('[role="button"][tabindex="0"]')?.setAttribute("tabindex", -1);
  item?.setAttribute("tabindex", 0);
}

// If `redraw` removes or hides what has the focus, that passes to the element with the same
// data-key, or else to the one that `fallback` gives.
function keepingFocus(redraw, fallback) {
  const active = document.activeElement;
  redraw();
  if (!active || (active.isConnected && !active.closest("[hidden]"))) return;
  const { key } = active.dataset;
  const same = key && !active.isConnected && document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  (same || fallback())?.focus({ preventScroll: true });
}
