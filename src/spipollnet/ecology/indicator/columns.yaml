indicator:
  year: The calendar year.
  indicator: The geometric mean of the insects' yearly chances of a record, with the first year at 100.
  insects: The number of insect taxa in that mean.
  trend: The status of the group's trend in trends.csv.
  reason: Why the group has no indicator.
