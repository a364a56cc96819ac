// Numbers as the report shows them.

const cost = (value) => formatCost(value, data.unit);
const time = (value) => formatCost(value, "ns");

// For an estimate, which two digits do justice to.
function roughTime(value) {
  const [size, unit] = time(Number(value.toPrecision(2))).split(" ");
  return `${Number(size)} ${unit}`;
}

function percent(part, whole, digits = 0) {
  const share = whole > 0 ? (100 * part) / whole : 0;
  const least = 10 ** -digits;
  return part > 0 && share < least / 2 ? `<${least.toFixed(digits)}%` : `${share.toFixed(digits)}%`;
}
