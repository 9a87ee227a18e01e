// The map of all pairs: plants down, insects across.
const SHADES = ["#440154", "#472d7b", "#3b528b", "#2c728e", "#21918c", "#28ae80", "#5ec962", "#addc30", "#fde725"]; // viridis
const LINE_PIXELS = 14;
const MOST_NAMED_ROWS = 40;

const percent = (share) => `${100 * share}%`;
const within = (index, taxa) => taxa[Math.max(0, Math.min(Math.floor(index), taxa.length - 1))];

/** Paints the colour bar, and returns its 256 colours. */
function paintColourBar() {
  const context = byId("colour-bar").getContext("2d");
  context.fillStyle = context.createLinearGradient(0, 0, 256, 0);
  SHADES.forEach((shade, k) => context.fillStyle.addColorStop(k / (SHADES.length - 1), shade));
  context.fillRect(0, 0, 256, 1);
  return new Uint32Array(context.getImageData(0, 0, 256, 1).data.buffer);
}

/** Each taxon's name if there is room, and else each group's. A label too cramped is left out. */
function labelAxis(side, taxa, pixels) {
  const step = pixels / taxa.length;
  const isNamed = step >= LINE_PIXELS;
  const runs = Map.groupBy(taxa, (taxon) => (isNamed ? taxon.taxon : taxon.group));
  const centres = [];
  const bands = [...runs].sort((a, b) => b[1].length - a[1].length).map(([name, members]) => {
    const centre = (members[0].index + members.length / 2) * step;
    const fits = centres.every((other) => Math.abs(other - centre) >= LINE_PIXELS - 0.5);
    if (fits) centres.push(centre);
    const band = make("div", {}, fits ? make("span", { title: name }, name) : "");
    band.style.setProperty("--start", percent(members[0].index / taxa.length));
    band.style.setProperty("--size", percent(members.length / taxa.length));
    return band;
  });
  const longest = Math.max(...[...runs.keys()].map((name) => name.length));
  byId(`${side}-axis`).style.setProperty("--letters", longest);
  byId(`${side}-axis`).replaceChildren(...bands);
  byId(`${side}-title`).textContent = `${counted(taxa.length, side)}, by ${taxa[0].rank}`;
}

class PairMap {
  /** `choose` is told each pair that is clicked, tapped or stepped to. */
  constructor(networks, choose) {
    Object.assign(this, { networks, colours: paintColourBar() });
    const { plant, insect } = networks.taxa;
    const map = byId("map");
    if (plant.length <= MOST_NAMED_ROWS) map.style.height = `${Math.max(160, plant.length * (LINE_PIXELS + 2))}px`;
    const step = (key, event) => {
      const pair = this.stepped(key);
      if (!pair) return;
      event.preventDefault();
      choose(pair);
    };
    map.addEventListener("click", (event) => choose(this.pairAt(event)));
    map.addEventListener("keydown", (event) => event.altKey || event.metaKey || step(event.key, event));
    map.addEventListener("pointermove", (event) => event.pointerType === "mouse" && this.point(event));
    map.addEventListener("pointerleave", () => (byId("pointed").hidden = true));
    for (const arrow of byId("steps").children) arrow.addEventListener("click", (event) => step(arrow.value, event));
    const label = () => {
      labelAxis("plant", plant, map.clientHeight);
      labelAxis("insect", insect, map.clientWidth);
      // Where a cell is under a pixel, blending keeps it in the picture.
      map.classList.toggle("blended", insect.length > map.clientWidth || plant.length > map.clientHeight);
    };
    label();
    new ResizeObserver(() => requestAnimationFrame(label)).observe(map);
  }

  pairAt({ clientX, clientY }) {
    const { plant, insect } = this.networks.taxa;
    const { top, left, width, height } = byId("cells").getBoundingClientRect();
    return {
      plant: within(((clientY - top) / height) * plant.length, plant),
      insect: within(((clientX - left) / width) * insect.length, insect),
    };
  }

  /** The first step only enters the map, along the taxon that was looked up. */
  stepped(key) {
    const { plant, insect } = this.networks.taxa;
    const steps = {
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      ArrowLeft: [0, -1],
      ArrowRight: [0, 1],
      PageUp: [-10, 0],
      PageDown: [10, 0],
      Home: [0, -insect.length],
      End: [0, insect.length],
    };
    if (!(key in steps)) return undefined;
    const [down, across] = this.marked.plant && this.marked.insect ? steps[key] : [0, 0];
    return {
      plant: within((this.marked.plant?.index ?? 0) + down, plant),
      insect: within((this.marked.insect?.index ?? 0) + across, insect),
    };
  }

  /** The mouse only shows a label. It never changes what was chosen. */
  point(event) {
    const [pair, label, box] = [this.pairAt(event), byId("pointed"), byId("map").getBoundingClientRect()];
    const [value] = asTexts([numberOf(this.network.values[this.networks.cell(pair)])], this.network.unit);
    label.textContent = `${pair.insect.taxon} on ${pair.plant.taxon}: ${value}`;
    label.hidden = false;
    label.style.left = `${Math.max(0, Math.min(event.clientX - box.left, box.width - label.offsetWidth - 2))}px`;
    label.style.top = `${event.clientY - box.top + 20}px`;
  }

  paint(network) {
    if (network === this.network) return;
    this.network = network;
    const { plant, insect } = this.networks.taxa;
    const values = Float64Array.from(network.values);
    const highest = values.reduce((a, b) => Math.max(a, b)) || 1;
    const place = (value) => (value / highest) ** network.exponent;
    const pixels = Uint32Array.from(values, (value) => this.colours[Math.round(255 * place(value))]);
    const canvas = Object.assign(byId("cells"), { width: insect.length, height: plant.length });
    canvas.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), insect.length), 0, 0);

    const inner = [0.25, 0.5, 0.75].map((share) => Number((highest * share ** (1 / network.exponent)).toPrecision(1)));
    const ticks = [...new Set([0, ...inner.filter((value) => place(value) < 0.86), highest])].map((value) => {
      const tick = make("span", {}, ...asTexts([value], network.unit));
      tick.style.left = percent(place(value));
      return tick;
    });
    byId("scale-ticks").replaceChildren(...ticks);
    byId("meaning").textContent = `${network.meaning}${network.exponent < 1 ? ", on a square-root scale" : ""}. Network: ${network.title}.`;
  }

  /** Scrolls the chosen cell clear of its panel, which sticks to the foot of the screen. */
  reveal() {
    byId("row").style.scrollMarginBottom = `${byId("chosen").offsetHeight + LINE_PIXELS}px`;
    byId("row").scrollIntoView({ block: "nearest" });
  }

  /** `marked` has a plant, an insect, both or neither. */
  mark(marked) {
    this.marked = marked;
    for (const [id, side] of [["row", "plant"], ["column", "insect"]]) {
      const [guide, count] = [byId(id), this.networks.taxa[side].length];
      guide.hidden = !marked[side];
      guide.style.setProperty("--start", percent((marked[side]?.index ?? 0) / count));
      guide.style.setProperty("--size", percent(1 / count));
    }
  }
}
