"""From the files that config.yaml names to corpora, splits and plain-text source/target files."""


rule download:
    """Fetch a public corpus into the cache, by pinned address and checksum."""
    output:
        f"{CORPUS}/downloads.tsv",
    log:
        f"{CORPUS}/logs/download.log",
    conda:
        jobs.core
    params:
        settings=jobs.data.download,
    shell:
        jobs.stage("preprocess.public.download", "{output:q}")


rule read:
    """Read all the files under one data key of one language."""
    input:
        jobs.data.data_files,
    output:
        corpus=f"{CORPUS}/{{key}}.jsonl",
        set_aside=f"{CORPUS}/{{key}}.set-aside.json",
    log:
        f"{CORPUS}/logs/{{key}}.log",
    conda:
        jobs.core
    params:
        settings=jobs.data.read,
    shell:
        jobs.stage("preprocess.read.save", "{output.corpus:q} {output.set_aside:q}")


rule words:
    """List the words of the Bible and other unanalysed text, with their counts."""
    input:
        jobs.data.word_sources,
    output:
        directory(f"{CORPUS}/unlabelled"),
    log:
        f"{CORPUS}/logs/words.log",
    conda:
        jobs.core
    params:
        settings=jobs.data.language,
    shell:
        jobs.stage("preprocess.words.save", "{output:q} {input:q}")


rule segment_words:
    """Where nobody has analysed a word yet, divide the word list with Morfessor."""
    input:
        f"{CORPUS}/unlabelled",
    output:
        WORD_LIST,
    log:
        f"{CORPUS}/logs/segment-words.log",
    conda:
        jobs.core
    params:
        settings=jobs.data.language,
    shell:
        jobs.stage("models.morfessor.segment_list", "{input:q} {output:q}")


rule survey:
    """Describe a language's data, and what may be wrong with it."""
    input:
        jobs.data.all_corpora,
    output:
        f"{CORPUS}/survey.json",
    log:
        f"{CORPUS}/logs/survey.log",
    conda:
        jobs.core
    params:
        settings=jobs.data.language,
    shell:
        jobs.stage("preprocess.survey.save", "{output:q} {input:q}")


rule split:
    """Divide a task's items into train, dev and test."""
    input:
        jobs.data.to_split,
    output:
        directory(SPLIT),
    log:
        "results/{language}/splits/{task}/logs/{split}.log",
    conda:
        jobs.core
    params:
        settings=jobs.data.split,
    shell:
        jobs.stage("preprocess.split.save", "{output:q} {input:q}")


rule prepare:
    """Write the lines that one system trains on: its split's, and whatever it adds to them."""
    input:
        split=SPLIT,
        extra=jobs.data.extra_data,
    output:
        directory(f"{RUN}/data"),
    log:
        f"{RUN}/logs/prepare.log",
    conda:
        jobs.core
    params:
        settings=jobs.data.prepare,
    shell:
        jobs.stage("preprocess.prepare.save", "{input.split:q} {output:q}")
