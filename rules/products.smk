"""From the `best` runs to the model folders that users get, and from those to analysed new text."""


rule publish:
    """Train the cheap parts of `best` again, on all the data that is not a fixed test set."""
    input:
        trained=jobs.products.trained,
        material=jobs.products.material,
    output:
        directory(MODEL),
    log:
        "results/{language}/models/logs/{task}.log",
    conda:
        jobs.core
    params:
        settings=jobs.products.publish,
    shell:
        jobs.stage("models.product.save", "{input.trained:q} {output:q}")


rule apply:
    """Analyse one of the config's `apply` files."""
    input:
        jobs.products.backlog,
    output:
        summary="results/{language}/applied/logs/{name}.json",
        suggested="results/{language}/applied/annotate-next/{name}.tsv",
        analysed=multiext(APPLIED, ".html", ".tsv", ".flextext"),
    log:
        "results/{language}/applied/logs/{name}.log",
    conda:
        jobs.core
    params:
        settings=jobs.products.apply,
    shell:
        jobs.stage(
            "postprocess.apply.save", "{output.summary:q} {output.suggested:q} {output.analysed:q}"
        )
