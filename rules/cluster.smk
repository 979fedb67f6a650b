"""With profiles/slurm: the long jobs, as they are submitted. The others run on the login node."""

RUN_GROUP = "{language}.{task}.{system}.{split}"

for short in workflow.rules:
    workflow.localrules(short.name)

# A run's parts are decoded in one job, each in turn.
workflow.register_resource("turn", 1)


resource_scopes:
    turn="local",


use rule train as train_on_cluster with:
    wildcard_constraints:
        system=jobs.cluster.trained,
    retries: jobs.cluster.retries
    resources:
        **jobs.cluster.resources("train"),
        **jobs.resources(),


use rule decode as decode_on_cluster with:
    wildcard_constraints:
        system=jobs.cluster.decoded,
    retries: jobs.cluster.retries
    group:
        RUN_GROUP
    resources:
        **jobs.cluster.resources("decode"),
        **jobs.resources(),
        turn=1,


use rule publish as publish_on_cluster with:
    retries: jobs.cluster.retries
    resources:
        **jobs.cluster.resources("publish"),


ruleorder: train_on_cluster > train
ruleorder: decode_on_cluster > decode
ruleorder: publish_on_cluster > publish
