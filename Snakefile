"""morphloom: `snakemake --cores 8 --use-conda all` does what config.yaml asks."""

import sys

from snakemake.utils import min_version

if sys.version_info < (3, 14):
    sys.exit("morphloom needs a Snakemake on Python 3.14 or newer. `make` builds one.")

from morphloom.jobs import Jobs, salvage, supervision
from morphloom.jobs.paths import APPLIED, CORPUS, MODEL, OUTSIDE, RUN, SPLIT, TABLE, WORD_LIST
from morphloom.terminal import worth_showing

min_version("9.27")
logger.addFilter(worth_showing)

jobs = Jobs(workflow)
supervisor = supervision.Supervisor(workflow)


onstart:
    supervisor.start()


onerror:
    salvage.report_the_rest(workflow)


wildcard_constraints:
    language="[^/]+",
    task="[^/]+",
    system="[^/]+",
    effort="[^/]+",
    split="[^/]+",
    table="[^/]+",
    name="[^/]+",
    key="[a-z_]+",


# Every score is listed, so that an old report cannot hide a job that failed.
rule all:
    default_target: True
    input:
        "results/report.html",
        "results/scores.tsv",
        jobs.results.scores(),
        jobs.results.tables(),
        jobs.products.every(),


include: "rules/data.smk"
include: "rules/models.smk"
include: "rules/results.smk"
include: "rules/products.smk"


if jobs.cluster:

    include: "rules/cluster.smk"
