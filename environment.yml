# Versions are pinned in requirements.txt, which `make pins` derives from pyproject.toml.
# conda-forge has neither snakemake nor phevaluator, so the libraries come through pip.
name: pokerlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - pip
  - pip:
      - -r requirements.txt
      - -e .
