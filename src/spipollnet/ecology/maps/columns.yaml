map:
  latitude: Of the middle of the cell, in degrees north.
  longitude: Of the middle of the cell, in degrees east.
  degrees: The width of the cell.
  insects_per_session: The insect taxa expected in one session there, on the same plants everywhere.
  high_over_low: The upper end of the interval over the lower.
  reason: Why there is no map.
