indices:
  network: The model from which surveys were drawn, or observed.
  index: Connectance, nestedness (nodf and weighted_nodf, from 0 to 100), specialisation (h2) or modularity.
  value: The value of the index.
  null_mean: Its mean if records are shuffled among the pairs, with each taxon keeping its total.
  null_low: The lower end of the central 95% of the shuffled values.
  null_high: The upper end of the central 95% of the shuffled values.
  interval: What the 95% interval allows for.
taxon_indices:
  like table: indices
  side: Whether the taxon is a plant or an insect.
  taxon: The plant or insect taxon.
  index: Its number of partners (degree), the sum of their dependences on it (strength), or its specialisation (d_prime).
