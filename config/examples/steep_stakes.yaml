# One more variant: stakes that triple on every street, with a blind.
# snakemake --cores 8 --configfile config/examples/steep_stakes.yaml
strategy:
  variants:
    steep_stakes:
      stakes: [1, 3, 9, 27]
      blind: true
