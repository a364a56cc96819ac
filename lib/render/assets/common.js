// What the scripts of all pages share. Users' text enters a page only as text nodes and attributes.
"use strict";

// An HTML element, even in an SVG document. Children are elements or strings.
function element(tag, className, ...children) {
  const made = document.createElementNS("http://www.w3.org/1999/xhtml", tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function readData(id) {
  return JSON.parse(document.getElementById(id).textContent);
}

function formatCount(count) {
  return Math.round(count).toLocaleString("en-US");
}

function counted(count, noun) {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

// As Unit::Format does.
function formatCost(value, unit) {
  if (unit !== "ns") return `${formatCount(value)} ${unit}`;
  const units = ["ns", "µs", "ms", "s"];
  let step = 0;
  for (; value >= 999.995 && step < units.length - 1; step++) value /= 1000;
  return `${value.toFixed(step === 0 ? 0 : 2)} ${units[step]}`;
}

function formatShare(part, whole) {
  return `${(whole > 0 ? (100 * part) / whole : 0).toFixed(2)}%`;
}

// "+1.20 ms (+5.00%)"
function formatChange(before, after, unit) {
  const sign = after < before ? "−" : "+";
  const size = Math.abs(after - before);
  const share = before > 0 ? sign + formatShare(size, before) : "new";
  return size === 0 ? "none" : `${sign}${formatCost(size, unit)} (${share})`;
}

// A test for names that hold `query`, as plain text or as a regular expression, in any letter case.
// Both count, since names such as "operator[]" and "f(int)" are patterns only by accident.
function matcherFor(query) {
  const lower = query.toLowerCase();
  let pattern = null;
  try {
    pattern = new RegExp(query, "i");
  } catch {
    // Plain text only, then.
  }
  return (name) => query !== "" && (name.toLowerCase().includes(lower) || !!pattern?.test(name));
}

// "/" goes to the search box, and Escape clears the search or else calls `reset`.
function bindKeys(search, reset) {
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== search) {
      event.preventDefault();
      search.focus();
    } else if (event.key === "Escape" && search.value !== "") {
      search.value = "";
      search.dispatchEvent(new Event("input"));
    } else if (event.key === "Escape") {
      reset();
    }
  });
}

// Shows a heading and [name, value] pairs beside the pointer, inside the window.
function showTooltip(tooltip, event, heading, facts) {
  const cells = facts.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]);
  tooltip.replaceChildren(element("b", "", heading), element("dl", "", ...cells));
  tooltip.hidden = false;
  const gap = 14;
  const { offsetWidth: width, offsetHeight: height } = tooltip;
  const left = Math.min(event.clientX + gap, innerWidth - width - 2 * gap);
  const fitsBelow = event.clientY + gap + height < innerHeight;
  const top = fitsBelow ? event.clientY + gap : event.clientY - gap - height;
  const origin = tooltip.parentNode.getBoundingClientRect();
  tooltip.style.left = `${Math.max(left, 0) - origin.left}px`;
  tooltip.style.top = `${Math.max(top, 0) - origin.top}px`;
}
