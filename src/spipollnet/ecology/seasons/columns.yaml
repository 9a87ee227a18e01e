phenology:
  covariate: The day of the year, or a temperature.
  at: Its value.
  insects_per_session: The taxa of the order that are expected in one session.
  label: The covariate's name in words.
  interval: Whether the interval is the model's uncertainty (posterior), or only spans its fits (seeds).
flight_seasons:
  peak: The day of the year with the highest chance of a record.
  peak_low: The day on which its 95% interval starts.
  peak_high: The day on which it ends, which is the smaller number if it runs over the New Year.
  length: The number of days on which the chance is at least half that at the peak.
  length_low: The lower end of its 95% interval.
  length_high: The upper end of its 95% interval.
  first: The first day of the season, as a day of the year.
  last: Its last day.
  sessions: The sessions in which the insect was recorded.
  caution: Why the season is doubtful, or not given.
  records_inside: The share of the insect's records that fall in the season.
