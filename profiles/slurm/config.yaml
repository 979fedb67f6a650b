# Submits training to SLURM. The account and partitions are under `slurm` in the project's
# config.yaml, and rules/cluster.smk says what each job asks for. See docs/clusters.md.
__use_yte__: true
# Snakemake reads the Snakefile before it tells it the executor, and the jobs inherit this too.
__definitions__:
  - import os
  - os.environ["MORPHLOOM_CLUSTER"] = "slurm"

executor: slurm
jobs: 100
local-cores: 2
latency-wait: 60
group-components:
  "{language}.{task}.{system}.{split}": 4
# A pre-empted job is submitted again by Snakemake, like any other that stops early.
slurm-no-requeue: true
slurm-jobname-prefix: morphloom
