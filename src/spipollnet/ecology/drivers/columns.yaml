importance:
  covariate: The covariate, or another source of variation.
  share: Its share of the variance of an insect's log odds, as a mean over insects.
  label: Its name in words.
  group: The group of covariates that it belongs to.
importance_groups:
  like table: importance
  group: The group of covariates, or another source of variation.
effects:
  covariate: The covariate.
  level: Its level, if it is a category.
  effect: The change in the log odds of a record that goes with the contrast, with other covariates held. It is an association.
  bend: A hump or a dip, if the response is clearly not straight.
  label: The covariate's name in words.
  contrast: What is compared.
  against: The level or class of land that it is set against.
  sd: The covariate's standard deviation, which is the step behind the effect.
  role: The kind of covariate.
  taxa: The number of insect taxa over which the effect is a mean.
  caution: Why this covariate is hard to tell from others, or from the observers.
response_curves:
  like table: effects
  at: The value that a numeric covariate is given in every session.
  response: The insect taxa per session, or the connectance.
  value: The value of that response.
