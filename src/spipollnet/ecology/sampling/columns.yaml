completeness:
  sessions: The sessions on the plant.
  insects_observed: The insect taxa recorded on it, with records of a genus shared among its species.
  chao2: The Chao2 estimate of the least number of taxa that visit it.
  coverage: The chance that its next record is of an insect already found on it.
  completeness: The taxa recorded over those estimated.
  insects_certain: The fewest taxa that the recorded names allow.
