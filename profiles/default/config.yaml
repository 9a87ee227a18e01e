# Snakemake reads this by itself. `--workflow-profile none` gives its own, much longer, output.
logger: spipollnet
