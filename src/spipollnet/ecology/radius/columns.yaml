radii:
  radius_m: The radius within which land cover is measured, in metres. 0 is no land cover.
  log_loss: The error of the chances predicted for held-out observers. Lower is better.
  gap: The log loss less that of the best radius. The interval is of this.
  verdict: Whether the radius is the best, within noise of the best, or worse.
