"""From plain-text lines to models, and from models to n-best lists.

Both rules serve every engine. models/opennmt.py and models/fairseq.py build the toolkits' command
lines, which each job's log shows.
"""


# They limit how many models share one machine's real cores and GPU, not how many a cluster takes.
resource_scopes:
    cpu_jobs="local",
    gpu_jobs="local",


rule train:
    """Train one system on one split."""
    input:
        data=f"{RUN}/data",
        parent=jobs.models.parent_model,
    output:
        directory(f"{RUN}/model"),
    log:
        f"{RUN}/logs/train.log",
    priority: 1
    conda:
        jobs.environment
    resources:
        **jobs.resources(),
    params:
        settings=jobs.models.train,
    shell:
        jobs.stage(
            "models.stage.train",
            "{input.data:q} {output:q} {input.parent:q} "
            "--device {resources.device} --gpu-slots {resources.gpu_jobs}",
            python="{resources.python:q}",
        )


rule decode:
    """Answer each line of a part (`dev.nbest`), or score its gold answer (`dev.forced`)."""
    input:
        model=f"{RUN}/model",
        lines=jobs.models.lines,
    output:
        f"{RUN}/{{lines,train|dev|test|words}}.{{answer,nbest|forced}}",
    log:
        f"{RUN}/logs/{{lines}}.{{answer}}.log",
    conda:
        jobs.environment
    resources:
        **jobs.resources(),
    params:
        settings=jobs.models.decode,
    shell:
        jobs.stage(
            "models.stage.decode",
            "{input.model:q} {input.lines:q} {output:q} "
            "--device {resources.device} --gpu-slots {resources.gpu_jobs}",
            python="{resources.python:q}",
        )
