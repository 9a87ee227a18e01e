links:
  probability: The chance that the reference observer, at a new site, records the insect in one standard session on the plant.
  sessions: The sessions on the plant.
  records: The sessions on the plant in which the insect was recorded.
  observers: The number of observers who recorded the pair.
  years: The number of years in which the pair was recorded.
  share: Records over sessions, with no correction.
  share_low: The lower end of that share's 95% interval.
  share_high: The upper end of that share's 95% interval.
  sure: Whether the link is clearly commoner than the average pair, even without any one observer, project or year.
  low_without: The lower end of the interval without the observer, project or year that matters most.
  chance_wrong: The chance that the link is not commoner than the average pair.
  average_chance: The insect's chance on the average plant, in one fixed sample of sessions.
  liking: How many times higher its chance is on this plant, in the same sessions.
  liking_low: The lower end of the liking's 95% interval.
  liking_high: The upper end of the liking's 95% interval.
  overlap: How many times higher again its chance is where and when the plant was really watched.
missing_links:
  probability: The chance of a record in one session, for a pair that was never recorded.
  season_overlap: Whether some month holds over 5% of the records of each taxon.
  range_overlap: Whether both were recorded in one 1° square, or at one site if there are no coordinates.
  shared_months: The months that hold over 5% of the records of each.
  plant_sessions: The sessions on the plant.
