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

// A test for names that hold `query`, in any letter case. Names such as "[libc.so.6]" are patterns
// only by accident, so it is a regular expression too only if it has a clear sign of one.
function matcherFor(query) {
  const text = query.trim().toLowerCase();
  let pattern = null;
  try {
    if (/^\^|\$$|[|\\]|\.[*+]/.test(text)) pattern = new RegExp(query.trim(), "i");
  } catch {
    // Plain text only, then.
  }
  if (pattern?.test("")) pattern = null; // As "operator|" would.
  return (name) => text !== "" && (name.toLowerCase().includes(text) || !!pattern?.test(name));
}

function searchBox(label) {
  const box = element("input");
  return Object.assign(box, { type: "search", placeholder: "Search (text or ^regex)", ariaLabel: label });
}

// Shows a heading and [name, value] pairs beside a point, inside the window.
function showTooltip(tooltip, { clientX, clientY }, heading, facts) {
  const cells = facts.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]);
  tooltip.replaceChildren(element("b", "", heading), element("dl", "", ...cells));
  tooltip.style.left = "0";
  tooltip.hidden = false;
  const gap = 14;
  const { offsetWidth: width, offsetHeight: height } = tooltip;
  const left = Math.min(clientX + gap, document.documentElement.clientWidth - width - gap);
  const fitsBelow = clientY + gap + height < innerHeight;
  const top = fitsBelow ? clientY + gap : clientY - gap - height;
  const origin = tooltip.parentNode.getBoundingClientRect();
  tooltip.style.left = `${Math.max(left, 0) - origin.left}px`;
  tooltip.style.top = `${Math.max(top, 0) - origin.top}px`;
}

function showTooltipAt(tooltip, target, ...content) {
  const { left, bottom } = target.getBoundingClientRect();
  showTooltip(tooltip, { clientX: Math.max(left, 0), clientY: bottom - 8 }, ...content);
}

// For the mouse and the keyboard. `describe` gives the heading and the facts of one of `selector`.
function bindTooltip(container, selector, tooltip, describe) {
  const hide = () => (tooltip.hidden = true);
  container.addEventListener("pointermove", (event) => {
    const target = event.pointerType === "mouse" && event.target.closest(selector);
    if (target) showTooltip(tooltip, event, ...describe(target));
  });
  container.addEventListener("focusin", ({ target }) => {
    if (!target.matches(`${selector}:focus-visible`)) return;
    showTooltipAt(tooltip, target, ...describe(target));
  });
  container.addEventListener("pointerout", hide);
  container.addEventListener("focusout", hide);
}
