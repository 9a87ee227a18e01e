"""From land-cover rasters to the share of each class around each session."""
