"""From n-best lists and outside predictions to scores, tables and the report."""


rule score:
    """Turn one run's lines back into analyses, and compare them with the gold ones."""
    input:
        split=SPLIT,
        model=f"{RUN}/model",
        answers=jobs.results.answers,
    output:
        scores=f"{RUN}/scores.json",
        predictions=[f"{RUN}/dev.tsv", f"{RUN}/test.tsv"],
    log:
        f"{RUN}/logs/score.log",
    conda:
        jobs.core
    params:
        settings=jobs.results.score,
    shell:
        jobs.stage(
            "eval.score.run", "{input.split:q} {input.model:q} {output.scores:q} {input.answers:q}"
        )


rule score_outside:
    """Score the predictions of a system from elsewhere."""
    input:
        split=SPLIT,
        predictions=jobs.results.outside_files,
    output:
        f"{OUTSIDE}/scores.json",
    log:
        f"{OUTSIDE}/score.log",
    conda:
        jobs.core
    params:
        settings=jobs.results.score_outside,
    shell:
        jobs.stage("eval.score.outside", "{input.split:q} {output:q}")


rule choose:
    """Pick the system that does best on dev."""
    input:
        jobs.results.rival_scores,
    output:
        f"{RUN}/choice.json",
    log:
        f"{RUN}/logs/choose.log",
    conda:
        jobs.core
    params:
        settings=jobs.results.choose,
    shell:
        jobs.stage("eval.score.choose", "{output:q} {input:q}")


rule compare:
    """Make one table, with intervals and paired tests."""
    input:
        jobs.results.table_inputs,
    output:
        json=f"{TABLE}.json",
        others=multiext(TABLE, ".tsv", ".md", ".tex"),
    log:
        "results/tables/logs/{table}.log",
    conda:
        jobs.core
    params:
        settings=jobs.results.compare,
    shell:
        jobs.stage("eval.compare.save", "{output.json:q}")


rule report:
    """Gather every score into one file, and every table into one page."""
    input:
        jobs.results.scores(),
        jobs.results.tables(),
        jobs.results.surveys(),
        jobs.results.summaries(),
        jobs.results.word_lists(),
    output:
        page="results/report.html",
        test="results/scores.tsv",
        dev="results/dev-scores.tsv",
    log:
        "results/tables/logs/report.log",
    conda:
        jobs.core
    params:
        settings=jobs.results.report,
    shell:
        jobs.stage("eval.report.save", "{output.page:q} {output.test:q} {output.dev:q}")
