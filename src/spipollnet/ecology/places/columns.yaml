places:
  radius_km: The place's radius, in kilometres.
  sessions_near: The sessions in or near it.
  observers_near: The number of observers who made them.
  answered: Whether the survey can answer for it.
  reason: Why it cannot.
local_links:
  probability: The chance that the reference observer records the insect in one session on the plant, anywhere in the place.
  sessions_near: The sessions on the plant in or near the place.
  records_near: Those of them in which the insect was recorded.
local_trends:
  like table: trends
  records: The taxon's records in or near the place.
  differs: Whether the trend is clearly better or worse than in the whole survey.
  difference: The slope less that of the whole survey.
  difference_low: The lower end of its 95% interval.
  difference_high: The upper end of its 95% interval.
  difference_chance_wrong: The chance that the true difference is zero or has the other sign.
local_planting:
  like table: planting
  sessions_near: The sessions on the plant in or near the place.
