# Runs Snakemake itself, which needs conda to build the other environments. `make` builds this one.
channels: [conda-forge]
dependencies:
  - python=3.14
  - conda>=26.7
  - immutables  # Snakemake's, which PyPI has only as C source for this Python
  - pip
  - pip:
      - snakemake>=9.27,<10
      - snakemake-executor-plugin-slurm>=2.8,<3
      - pydantic>=2.14
      - pyyaml>=6
