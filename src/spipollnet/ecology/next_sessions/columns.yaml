next_sessions:
  step: The place of these sessions in the plan.
  latitude: Of the middle of the cell to go to, in degrees north.
  longitude: Of the middle of the cell to go to, in degrees east.
  month: The month in which to go, from 1 to 12.
  gain: The share of the variance of the least settled findings that these sessions would remove.
  gain_so_far: The same for all steps so far.
  sessions: The sessions to make.
  degrees: The width of the cell.
  watched: The survey's sessions on this plant, in this month and cell.
  helps_most: The trend or link that would gain most.
sessions_needed:
  sessions_needed: About how many more sessions would settle the insect's trend, if it is as it now seems.
  would_show: What the trend would then be called.
  reason: Why no number is given.
  percent_a_year: The present estimate of the change in the odds of a record a year, in percent.
  records: The insect's records.
