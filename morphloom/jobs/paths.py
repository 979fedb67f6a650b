"""The patterns of the results folder."""

CORPUS = "results/{language}/corpus"
WORD_LIST = "results/{language}/word-list.tsv"
SPLIT = "results/{language}/splits/{task}/{split}"
RUN = "results/{language}/runs/{task}/{system}/{effort}/{split}"
OUTSIDE = RUN.replace("/runs/", "/outputs/")
TABLE = "results/tables/{table}"
MODEL = "results/{language}/models/{task}"
APPLIED = "results/{language}/applied/{name}"
