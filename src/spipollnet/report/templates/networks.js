// The taxa and the networks of the look-up, from report/lookup.py.
const OTHER_SIDE = { plant: "insect", insect: "plant" };

class Networks {
  constructor({ plant, insect, lineages, support, networks }) {
    const placed = (taxa, side) => taxa.map((taxon, index) => ({ ...taxon, side, index, label: labelOf(taxon.taxon, [taxon.family, taxon.order]) }));
    const cells = (text) => text.split(",");
    this.taxa = { plant: placed(plant, "plant"), insect: placed(insect, "insect") };
    this.groups = new Map(lineages.map(([side, taxon, ...groups]) => [`${side} ${taxon}`, groups]));
    this.labels = lineages.map(([, taxon, ...groups]) => labelOf(taxon, groups));
    this.search = new Search(this.labels);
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

  /** Its family and order. */
  groupsOf(side, name) {
    return this.groups.get(`${side} ${name}`) ?? [];
  }

  /** A pair's place in every matrix. */
  cell({ plant, insect }) {
    return plant.index * this.taxa.insect.length + insect.index;
  }

  /** Those that hold every term of `text`, the commonest first, but any of that very name ahead. */
  matches(text) {
    const [terms, whole] = [this.search.terms(text), folded(text)];
    const isExact = ({ label }) => label.whole === whole;
    const all = [...this.taxa.plant, ...this.taxa.insect];
    const found = all
      .filter((taxon) => isExact(taxon) || (terms.length && terms.every((term) => term(taxon.label))))
      .sort((a, b) => isExact(b) - isExact(a) || b.sessions - a.sessions);
    const offers = found.length ? [] : namesLike(text, all.map(({ label }) => label));
    return { found, exact: found.filter(isExact), offers };
  }
}
