season_shifts:
  days_per_decade: The shift in the mean day of the flight season, in days a decade. Negative is earlier. A group's is the mean of its insects'.
  status: Earlier, later, uncertain or not assessable.
  insects: The number of insect taxa behind the shift.
  records: The taxon's records.
season_curves:
  year: The first year or the last.
  day: The day of the year.
  share: The share of the insect's season that falls around this day. Each year's shares sum to one.
