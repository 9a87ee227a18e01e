keystones:
  insects_lost: The expected number of insect taxa that have over half of their visits on this plant, if all plants are watched equally.
  clear: Whether at least one insect clearly depends on it, even without any one observer, project or year.
  chance_wrong: The chance that no insect depends on it.
  strength: The sum over insect taxa of the share of their visits that this plant has.
  sessions: The sessions on the plant.
  observers: The number of observers who watched it.
main_plants:
  plant: The plant that has most of the insect's visits, of those on which it was recorded.
  share: That plant's share of the insect's visits, if all plants are watched equally.
  chance_lost: The chance that this share is over a half.
  observed_share: The same share from the records per session on each plant, with no model.
  records: The insect's records on this plant.
  records_in_all: Its records on all plants.
robustness:
  removal: The order in which plants are lost.
  robustness: The area under the curve of the insect taxa left, from 0 to nearly 1.
  observed: The same for the records as they are, with their unequal effort.
extinction_curves:
  like table: robustness
  plants_lost: The share of the plants that are lost.
  insects_left: The share of the insect taxa that still have a plant.
