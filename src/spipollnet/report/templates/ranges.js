// The map of one insect and the limits of its interval, from report/ranges.py.
const RANGE_TITLES = ["Chance of a record", "95% interval, low", "95% interval, high"];

/** The colour of one of `count` levels, from the shades of the map of all pairs. */
function shadeOf(level, count) {
  const place = ((level + 0.5) / count) * (SHADES.length - 1);
  const below = Math.floor(place);
  return `color-mix(in srgb, ${SHADES[below]}, ${SHADES[below + 1]} ${percent(place - below)})`;
}

function paintRange(ranges, levels, title) {
  const [width, height] = ranges.size;
  const canvas = make("canvas", { width, height, role: "img", ariaLabel: `Map: ${title.toLowerCase()}` });
  const pen = canvas.getContext("2d");
  const land = new Path2D(ranges.land);
  pen.fillStyle = "#e9e9e6";
  pen.fill(land);
  pen.save();
  if (ranges.is_on_land) pen.clip(land);
  ranges.cells.forEach((outline, k) => {
    const cell = new Path2D(outline);
    pen.fillStyle = pen.strokeStyle = shadeOf(levels.charCodeAt(k) - 65, ranges.levels);
    pen.fill(cell);
    pen.stroke(cell);
  });
  pen.restore();
  Object.assign(pen, { strokeStyle: "#333", lineWidth: 2.5, lineJoin: "round" });
  for (const lines of [land, new Path2D(ranges.borders)]) pen.stroke(lines);
  return make("div", {}, make("p", {}, title), canvas);
}

/** Fills #range, or hides it for a plant and where there is no map. */
function showRange(ranges, taxon) {
  const isMapped = taxon?.side === "insect" && ranges && Object.hasOwn(ranges.maps, taxon.taxon);
  byId("range").hidden = !isMapped;
  if (!isMapped) return;
  const { top, levels } = ranges.maps[taxon.taxon];
  byId("range-title").textContent = `Where ${taxon.taxon} would be recorded`;
  byId("range-maps").replaceChildren(...levels.map((each, k) => paintRange(ranges, each, RANGE_TITLES[k])));
  byId("range-bar").style.background = `linear-gradient(to right, ${SHADES})`;
  const ticks = [0, 0.25, 1].map((share) => `${asPercent(top * share)}${share < 1 ? "" : " or more"}`);
  byId("range-ticks").replaceChildren(...ticks.map((text) => make("span", {}, text)));
}
