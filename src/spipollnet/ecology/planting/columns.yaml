planting:
  step: The plant's place in the list.
  insects: The insect taxa expected in one garden on all plants so far.
  gain: The taxa that this plant adds.
  gain_low: The lower end of its 95% interval.
  gain_high: The upper end of its 95% interval.
  sessions: The survey's sessions on the plant.
  observers: The number of observers who watched it.
  most_recorded: The taxa expected on as many of the plants with most records.
  taxa: The number of insect taxa that are modelled and counted.
planting_season:
  like table: planting
  month: The month, from 1 to 12.
  sessions: The survey's sessions on the plant in this month.
  insects_per_session: The taxa expected in one session on it. Empty if it was hardly watched then.
  insects: The taxa expected in this month on those of the plants so far that are in flower. The interval is of this.
