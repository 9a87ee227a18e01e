// The look-up. All that it shows, the menu included, is drawn from one state, which the browser's
// history keeps. So Back can never leave the menu on one network and the values on another.
const MOST_MATCHES = 30;

class LookUp {
  constructor(networks, ranges) {
    Object.assign(this, { networks, ranges });
    this.map = new PairMap(networks, ({ plant, insect }) => {
      this.change({ pair: [plant.taxon, insect.taxon] });
      this.map.reveal();
    });
    byId("name").addEventListener("input", ({ target }) => this.type(target.value));
    byId("network").addEventListener("change", ({ target }) => this.change({ network: target.value }, { isStep: true }));
    memory.listeners.push(() => this.show());
    this.show();
  }

  get state() {
    return memory.state.lookUp ?? { network: this.networks.all[0].name, text: "", taxon: null, pair: null };
  }

  /** Another taxon or network has a new table, which starts unsorted and on its first page. */
  change(changes, options) {
    const [before, lookUp] = [this.state, { ...this.state, ...changes }];
    const isNew = !isSame([before.network, before.taxon], [lookUp.network, lookUp.taxon]);
    memory.keep(isNew ? { lookUp, partners: null } : { lookUp }, options);
    this.show();
  }

  /** A text chooses a taxon only if it can mean no other. */
  type(text) {
    const { found, exact } = this.networks.matches(text);
    const meant = exact.length ? exact : found;
    const taxon = meant.length === 1 ? [meant[0].side, meant[0].taxon] : null;
    const leavesTaxon = Boolean(this.state.taxon) && String(taxon) !== String(this.state.taxon);
    this.change({ text, taxon, pair: null }, { isStep: leavesTaxon });
  }

  choose({ side, taxon }, text = taxon) {
    this.change({ text, taxon: [side, taxon], pair: null }, { isStep: true });
    byId("taxon").focus();
  }

  show() {
    const { networks, state } = this;
    const network = networks.named(state.network);
    const taxon = state.taxon && networks.taxon(...state.taxon);
    const [plant, insect] = ["plant", "insect"].map((side, k) => networks.taxon(side, state.pair?.[k]));
    const pair = plant && insect && { plant, insect };
    byId("network").value = network.name;
    if (byId("name").value !== state.text) byId("name").value = state.text;
    for (const warning of document.querySelectorAll("[data-warning]")) {
      warning.replaceChildren(make("strong", {}, "Rejected model. "), network.warning);
      warning.hidden = !network.warning;
    }
    this.showMatches(state.text, taxon);
    if (network !== this.network || taxon !== this.taxon) {
      Object.assign(this, { network, taxon });
      this.table?.remove();
      byId("partners").hidden = !taxon;
      showRange(this.ranges, taxon);
      this.table = taxon ? showPartners(networks, network, taxon, (partner) => this.choose(partner)) : undefined;
    }
    this.table?.restore();
    this.map.paint(network);
    this.map.mark(pair ?? (taxon ? { [taxon.side]: taxon } : {}));
    byId("pair").replaceChildren(...(pair ? this.described(pair) : []));
  }

  showMatches(text, chosen) {
    const { found, offers } = this.networks.matches(text);
    const listed = found.length === 1 && chosen ? [] : found.slice(0, MOST_MATCHES);
    const [plant, insect] = ["plant", "insect"].map((side) => found.filter((taxon) => taxon.side === side).length);
    const kinds = [plant && counted(plant, "plant"), insect && counted(insect, "insect")].filter(Boolean).join(" and ");
    let status = `${kinds} ${found.length === 1 ? "matches" : "match"}.${chosen ? "" : " Choose one."}`;
    if (found.length > MOST_MATCHES) status += ` The first ${MOST_MATCHES} are listed; type more to narrow them.`;
    if (!found.length) status = `No plant or insect matches “${text}”. It may have been too rare to keep, or be named at another rank.`;
    if (!text.trim()) status = "Type any part of a name, or a family or an order.";
    if (byId("matches-found").textContent !== status) byId("matches-found").textContent = status;
    const take = (name) => {
      this.type(name);
      byId("name").focus();
    };
    byId("offers").replaceChildren(...offered(offers, take));
    byId("matches").replaceChildren(
      ...listed.map((taxon) => {
        const choice = button(taxon.taxon, () => this.choose(taxon, text));
        choice.append(" ", make("small", {}, `${taxon.side}, ${counted(taxon.sessions, "session")}`));
        choice.ariaPressed = taxon === chosen;
        return make("li", {}, choice);
      }),
    );
  }

  described(pair) {
    const { network, networks } = this;
    const of = (matrix) => numberOf(matrix[networks.cell(pair)]);
    const [records, observers, years] = ["records", "observers", "years"].map((name) => of(networks.support[name]));
    const [estimate, ...ends] = asTexts([network.values, ...network.bounds].map(of), network.unit);
    const interval = ends.filter((end) => end !== "–").join(" to ");
    const sessions = counted(pair.plant.sessions, "session");
    const support = records
      ? `Recorded in ${grouped(records)} of ${sessions}, by ${counted(observers, "observer")} in ${counted(years, "year")}.`
      : `Never recorded in ${sessions}.`;
    const [insect, plant] = [pair.insect, pair.plant].map((taxon) => button(taxon.taxon, () => this.choose(taxon)));
    const value = `${network.heading}: ${estimate}${interval && ` (95% interval ${interval})`}.`;
    return [make("p", {}, insect, " on ", plant), make("p", {}, `${value} ${support}`)];
  }
}
