metrics:
  trial: The number of the split into shown and hidden records.
  auc1: How well hidden records are ranked above absences (AUC), from 0.5 by chance to 1.
  ap1: The average precision of that ranking.
  auc2: The AUC for hidden plant-insect pairs, from one session on each plant.
  ap2: The average precision of that ranking.
  auc3: The AUC for hidden plant-insect pairs, from the whole network.
  ap3: The average precision of that ranking.
  hsic: The dependence on experience (HSIC) of the model's latent positions, or else of its uncorrected insects per session.
  p_value: That of the HSIC test, which takes sessions as independent.
  cor: The size of their correlation with experience.
  log_loss: The error of the chances predicted for hidden cells. Lower is better.
  brier: The mean squared error of those chances.
  predicted_over_observed: The records predicted for each one observed.
  calibration_error: The gaps between expected and observed records, summed over bins, as a share of the records.
  test_pairs: The number of linked pairs that were wholly hidden.
  balanced_calibration_error: The calibration error beyond chance, with the weight of common insects capped.
  calibration_error_by_chance: The calibration error that right chances would exceed once in a hundred.
metrics_summary:
  score: A column of metrics.csv, or rejected, which is the share of trials with a p_value under 0.05.
  mean: Its mean over the trials.
  sd: Its standard deviation over the trials.
  trials: The number of trials.
  margin: Half the width of the mean's 95% interval.
audit:
  channel: Where experience was sought. That is in latent positions (mu), their spread (sigma), insects per session, or the errors of prediction (misfit).
  given: What was allowed for first.
  effect: The strongest rank correlation with experience.
  r2_new_observers: The share of held-out observers' experience that can be predicted from it.
  p_value: That of a test of independence, by a wild bootstrap of whole observers.
unseen_observers:
  held_out: What was held out.
  trial: The half of the observers that was held out.
  status: Whether the fit was sound (ok), or why not.
  sessions: The sessions that were held out.
  auc: How well their records are ranked above absences (AUC), from 0.5 by chance to 1.
  log_loss: The error of the chances predicted for them. Lower is better.
  brier: The mean squared error of those chances.
model_checks:
  statistic: What is checked.
  observed: Its value.
  expected: The value that the model expects.
  low: The lower end of the range that is allowed.
  high: The upper end of the range that is allowed.
  essential: Whether a failure withholds all the model's findings.
  passed: Whether it is in that range, or misses the expected value by under a tenth.
fits:
  trial: The number of the split into shown and hidden records.
  restart: The number of the fit within its trial.
  seed: The seed of its random numbers.
  status: Whether the fit was sound (ok), diverged or collapsed.
  validation_auc: How well it ranks the records hidden for validation (AUC).
  chosen: Whether it is the best of its trial, and so was scored.
final_fits:
  like table: fits
  fit: The number of the fit on all records.
reliability:
  bin: The number of a band of predicted chances.
  cells: The hidden session-insect cells in it, weighted to their true prevalence.
  observed: The share of them that are records.
  predicted: Their mean predicted chance.
  links: The records among them.
