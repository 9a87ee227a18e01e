experience_responses:
  sessions: The sessions in which the insect was recorded.
  odds_ratio: What ten times the experience multiplies the odds of a record by.
confounding:
  covariate: The covariate.
  r2: The share of the variance of experience that it explains.
  confounded: Whether that share is large enough to make the two hard to tell apart.
  role: The kind of covariate.
  label: Its name in words.
