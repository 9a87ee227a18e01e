trends:
  slope: The change in the log odds of a record a year.
  status: Increasing, declining, a shared increase or decline (that of insects in general), stable, uncertain or not assessable.
  percent_a_year: The change in the odds of a record a year, in percent.
  percent_low: The lower end of its 95% interval.
  percent_high: The upper end of its 95% interval.
  percent_in_all: The change in the odds from the first year to the last, in percent.
  percent_of_effort: The unrecorded change in effort per session, in percent over all years, that would explain the trend away.
  relative_slope: The slope less that of the median insect.
  relative_low: The lower end of its 95% interval.
  relative_high: The upper end of its 95% interval.
  records: The taxon's records.
yearly:
  like table: trends
  year: The calendar year.
  value: The insect taxa expected in one session, were the same sessions moved to this year. For one insect, the chance of a record.
  line: The same on the taxon's trend, which is straight in log odds.
