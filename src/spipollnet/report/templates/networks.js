// The taxa and the networks of the look-up, from report/lookup.py.
const OTHER_SIDE = { plant: "insect", insect: "plant" };

class Networks {
  constructor({ plant, insect, support, networks }) {
    const placed = (taxa, side) => taxa.map((taxon, index) => ({ ...taxon, side, index }));
    const cells = (text) => text.split(",");
    this.taxa = { plant: placed(plant, "plant"), insect: placed(insect, "insect") };
    this.support = Object.fromEntries(Object.entries(support).map(([name, text]) => [name, cells(text)]));
    this.all = networks.map((network) => ({
      ...network,
      values: cells(network.values),
      bounds: network.bounds.map(cells),
    }));
  }

  named(name) {
    return this.all.find((network) => network.name === name) ?? this.all[0];
  }

  taxon(side, name) {
    return this.taxa[side]?.find((taxon) => taxon.taxon === name);
  }

  /** A pair's place in every matrix. */
  cell({ plant, insect }) {
    return plant.index * this.taxa.insect.length + insect.index;
  }

  /** Those with every word in their name, family or order. Names count first, then sessions. */
  matches(text) {
    const words = wordsOf(text);
    const holds = (label) => words.every((word) => folded(label).includes(word));
    const closeness = ({ taxon }) => (wordsOf(taxon).join(" ") === words.join(" ")) + holds(taxon);
    const found = [...this.taxa.plant, ...this.taxa.insect]
      .filter(({ taxon, family, order }) => words.length && holds(`${taxon} ${family} ${order}`))
      .sort((a, b) => closeness(b) - closeness(a) || b.sessions - a.sessions);
    return { found, exact: found.filter((taxon) => closeness(taxon) === 2) };
  }
}
