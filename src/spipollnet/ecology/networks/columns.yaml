network:  # supplement/network.csv
  value: The chance of a record in one session. For the observed network, the share of the plant's sessions with a record.
  sessions: The sessions on the plant.
  records: The sessions on the plant in which the insect was recorded.
  observers: The number of observers who recorded the pair.
  network: The model behind the network, or observed.
