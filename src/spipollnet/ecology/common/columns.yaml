# What these columns mean in every table, unless its own entry says otherwise.
# Each question's folder has such a file. docs/archive.md gives the form.
any table:
  plant: The plant taxon.
  insect: The insect taxon.
  plant_order: The plant's order.
  insect_order: The insect's order.
  plant_family: The plant's family.
  insect_family: The insect's family.
  taxon: An insect taxon, or a group of insects.
  rank: Whether the row is of all insects together, an order, a family or one insect.
  order: The taxon's order.
  place: The name of the place that was asked about.
  low: The lower end of the estimate's 95% interval.
  high: The upper end of the estimate's 95% interval.
  model: The model that the row is of.
  verdict: Whether that model's network is advised, passed, rejected or not judged.
  effort: The number of sessions that every plant is given.
  participations: The experience for which the model's chances hold, in sessions made so far.
  clear: Whether the finding is called. Its interval must exclude no effect, it must stand without any one observer, project or year, and it must be unlikely to be chance.
  chance_wrong: The chance that the true value is zero or has the other sign.
  hangs_on: The kind of source, or the year, without which the finding would not stand.
  reason: Why the row has no estimate or is not called, or what to bear in mind about it.
  withheld: Why the row's estimates are withheld, which is that the model failed a check.
