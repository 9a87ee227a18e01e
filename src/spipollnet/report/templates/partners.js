// One taxon's partners, ranked in one network.

function describeRanking(networks, network, taxon, recorded) {
  const side = OTHER_SIDE[taxon.side];
  const placed = [...new Set([taxon.order, taxon.family])].filter((name) => name && name !== UNKNOWN_GROUP);
  const sessions = counted(taxon.sessions, "session");
  const effort = taxon.side === "plant" ? `A plant watched in ${sessions}` : `An insect recorded in ${sessions}`;
  const other = networks.all.find(({ bounds, warning }) => bounds.length && !warning);
  return [
    `${effort}${placed.length ? ` (${placed.join(", ")})` : ""}.`,
    `It was recorded with ${recorded} of the ${counted(networks.taxa[side].length, side)}.`,
    `${network.title}: ${network.meaning[0].toLowerCase()}${network.meaning.slice(1)}.`,
    network.is_counted && "An interval is wide where a few observers made most of the plant's sessions.",
    !network.bounds.length && "This network has no intervals, so judge a link by its records and observers.",
    !network.bounds.length && other && `For intervals, choose “${other.title}”.`,
  ].filter(Boolean).join(" ");
}

/** Fills #partners, and returns its table. A counted network lists only the recorded partners. */
function showPartners(networks, network, taxon, choose) {
  const side = OTHER_SIDE[taxon.side];
  const pairs = networks.taxa[side].map((partner) => {
    const pair = { [taxon.side]: taxon, [side]: partner };
    return { ...pair, cell: networks.cell(pair) };
  });
  const recorded = pairs.filter(({ cell }) => networks.support.records[cell] > 0);
  const ranked = (network.is_counted ? recorded : pairs).toSorted((a, b) => network.values[b.cell] - network.values[a.cell]);
  const cells = (matrix) => ranked.map(({ cell }) => matrix[cell]);
  const extra = (heading, of) => textColumn({ heading, is_brief: false, levels: ranked.map(of) });
  const columns = [
    textColumn({ heading: capitalised(side), levels: ranked.map((pair) => pair[side].taxon) }, (name) => networks.groupsOf(side, name)),
    numberColumn(network, ...[network.values, ...network.bounds].map(cells)),
    numberColumn({ heading: "Records" }, cells(networks.support.records)),
    numberColumn({ heading: "Sessions on the plant" }, ranked.map(({ plant }) => String(plant.sessions))),
    numberColumn({ heading: "Observers" }, cells(networks.support.observers)),
    numberColumn({ heading: "Years", is_brief: false }, cells(networks.support.years)),
    extra("Family", (pair) => pair[side].family),
    extra("Order", (pair) => pair[side].order),
    extra(capitalised(taxon.side), () => taxon.taxon),
    extra("Network", () => network.title),
  ];

  byId("taxon").textContent = `${taxon.side === "plant" ? "Insects on" : "Plants of"} ${taxon.taxon}`;
  byId("about-taxon").textContent = describeRanking(networks, network, taxon, recorded.length);
  const element = make("table", {}, make("thead", {}, make("tr", {}, ...columns.map(({ heading }) => make("th", {}, heading)))));
  element.setAttribute("aria-labelledby", "taxon");
  byId("partner-table").replaceChildren(element);
  return new TableView(element, new Rows(ranked.length, columns, networks.labels), {
    name: wordsOf(`partners ${taxon.taxon} ${network.title}`).join("_"),
    key: "partners",
    file: network.bounds.length ? "tables/links.csv" : `networks/${network.name}.csv`,
    cellOf: (text, row, column) => (column ? text : button(text, () => choose(ranked[row][side]))),
  });
}
