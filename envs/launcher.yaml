# Runs Snakemake itself, which needs conda to build the other environments. `make` builds this one.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - conda>=24.7.1
  - pip
  - pip:
      - snakemake>=9.27,<10
      - snakemake-executor-plugin-slurm>=2.8,<3
      - pydantic>=2.9
      - pyyaml>=6
