comparisons:
  by: What the sessions are grouped by, such as the period.
  first: The first group.
  second: The second group.
  index: Connectance, nestedness (nodf and weighted_nodf, from 0 to 100), specialisation (h2) or modularity.
  difference: The index of the second group less that of the first.
  changed: Whether the difference is clear, even without any one observer, project or year.
  first_value: The index in the first group.
  first_low: The lower end of its 95% interval.
  first_high: The upper end of its 95% interval.
  second_value: The index in the second group.
  second_low: The lower end of its 95% interval.
  second_high: The upper end of its 95% interval.
  plants: The number of plants on which the groups are compared.
comparison_links:
  like table: comparisons
  change: The chance of a record in the second group less that in the first.
  rewired: Whether the link clearly changed beyond what the insect did on other plants.
  first_chance: The chance of a record in the first group.
  second_chance: The chance of a record in the second group.
  from_commonness: The part of the change that is due to the insect being more or less common.
  from_rewiring: The rest of the change.
  rewiring_ratio: How many times as often the pair is recorded as the insect's commonness explains.
  rewiring_low: The lower end of its 95% interval.
  rewiring_high: The upper end of its 95% interval.
comparison_insects:
  like table: comparisons
  ratio: The insect's chance of a record in the second group over that in the first.
turnover:
  like table: comparisons
  part: All the turnover of links, the part due to taxa gained or lost, or the part among shared taxa.
  value: Sørensen's dissimilarity of the links of the two groups, or this part of it.
  chance_rewired: The chance that any link was rewired.
  beyond_chance: The value less what two surveys of one group would give.
  beyond_low: The lower end of its 95% interval.
  beyond_high: The upper end of its 95% interval.
period_changes:
  comparison: The two periods.
  scale: What the change is measured in.
  change: The chance of a record in the one period less that in the other.
  noise: The distance from the change to the end of its interval that lies towards zero.
  beyond_noise: Whether the change is clear.
