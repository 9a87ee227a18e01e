// Numbers as the page shows them: a chance or a share as a percentage, and never an exponent.
const SMALLEST = 1e-6;

const numberOf = (cell) => (cell === "" ? NaN : Number(cell));
const decimalsFor = (size, digits) => Math.max(0, digits - 1 - Math.floor(Math.log10(size)));

/** To two digits, as in the sentences. Only none is 0%, and only certainty is 100%. */
function asPercent(share) {
  const size = Math.abs(100 * share);
  if (size === 0 || size === 100) return `${100 * share}%`;
  if (size < 0.01) return share > 0 ? "<0.01%" : "≈0%";
  if (share > 0.999 && share < 1) return ">99.9%";
  const decimals = size >= 99.5 && size < 100 ? 1 : decimalsFor(size, 2);
  return `${Number((100 * share).toFixed(decimals))}%`;
}

/** To three digits of `scale`, unless that would hide which side of zero it lies on. */
function asNumber(value, scale) {
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  const size = Math.abs(value);
  if (size < SMALLEST) return "0";
  return value.toFixed(Math.max(decimalsFor(scale, 3), decimalsFor(size, 1)));
}

/** A value, and then the ends of any interval, in one unit and to the same decimals. */
function asTexts(numbers, unit) {
  const known = numbers.filter(Number.isFinite);
  const scale = Math.max(...known.map(Math.abs));
  return numbers.map((value) => {
    if (Number.isNaN(value)) return "–";
    if (unit === "percent") return asPercent(value);
    if (unit === "p_value" && value < 0.001) return "<0.001";
    return unit === "exact" || known.every(Number.isInteger) ? String(value) : asNumber(value, scale);
  });
}

/** For a spreadsheet: in the unit of the screen, with more digits and no sign of that unit. */
function asSaved(value, unit) {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "" : String(value).replace("Infinity", "Inf");
  return (unit === "percent" ? 100 * value : value).toFixed(8).replace(/\.?0+$/, "");
}
