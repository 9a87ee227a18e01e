"""Which traits go with decline, with covariates, with being missed, and with which plants."""
