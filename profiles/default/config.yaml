# Snakemake reads this by itself, because the folder is beside the Snakefile.
rerun-incomplete: true
show-failed-logs: true
# The default scheduler starts a solver for every decision, which costs more than it saves here.
scheduler: greedy
default-resources:
  mem_mb: 1000
  runtime: 10
