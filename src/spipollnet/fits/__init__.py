"""The models, and what every fit of one must answer."""
