// One taxon's partners, ranked in one network.

function describeRanking(networks, network, taxon, recorded) {
  const side = OTHER_SIDE[taxon.side];
  const placed = [...new Set([taxon.order, taxon.family])].filter((name) => name && name !== "Unassigned");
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
  const texts = (name, of) => textColumn(name, ranked.map((pair) => [of(pair), of(pair)]));
  const numbers = (name, matrix) => numberColumn(name, ranked.map(({ cell }) => matrix[cell]));
  const shown = [
    [capitalised(side), texts(side, (pair) => pair[side].taxon)],
    [network.heading, numbers(network.column, network.values)],
    ...network.bounds.map((matrix, k) => [`95% interval, ${["low", "high"][k]}`, numbers(["low", "high"][k], matrix)]),
    ["Records", numbers("records", networks.support.records)],
    ["Sessions on the plant", numberColumn("sessions", ranked.map(({ plant }) => String(plant.sessions)))],
    ["Observers", numbers("observers", networks.support.observers)],
    ["Years", numbers("years", networks.support.years)],
    [capitalised(networks.taxa[side][0].rank), texts(`${side}_${networks.taxa[side][0].rank}`, (pair) => pair[side].group)],
  ];
  const columns = shown.map(([, column]) => column);
  const saved = [texts(taxon.side, () => taxon.taxon), ...columns, texts("network", () => network.title)];

  byId("taxon").textContent = `${taxon.side === "plant" ? "Insects on" : "Plants of"} ${taxon.taxon}`;
  byId("about-taxon").textContent = describeRanking(networks, network, taxon, recorded.length);
  const element = make("table", {}, make("thead", {}, make("tr", {}, ...shown.map(([label]) => make("th", {}, label)))));
  element.setAttribute("aria-labelledby", "taxon");
  byId("partner-table").replaceChildren(element);
  return showTable(element, new Rows(ranked.length, saved, columns), {
    name: `partners_${wordsOf(taxon.taxon.replace(/[^\p{L}\p{N}]/gu, " ")).join("_")}`,
    file: network.bounds.length ? "tables/links.csv" : `networks/${network.name}.csv`,
    cellOf: (text, row, column) => (column ? text : button(text, () => choose(ranked[row][side]))),
  });
}
