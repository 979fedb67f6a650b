# What morphloom runs. docs/languages.md describes every key; paths are relative to this file.

# quick:    no neural model; seconds; needs pip alone
# standard: adds neural models, on recipes tuned for a CPU; minutes
# paper:    the published recipes, for a GPU or a cluster
effort: standard

# auto, cpu or cuda
device: auto

languages:
  # A generated, model-labelled sample. It shows the pipeline at work; its scores mean nothing.
  turkish:
    igt: sample/texts/           # interlinear text: FLEx, Toolbox, ELAN, CLDF, ...
    grammar: sample/verbs.csv    # segmented words, or a grammar's glossed examples
    monolingual: sample/unanalysed.txt
    parallel: sample/texts/      # sentences with their translations
    apply: sample/unanalysed.txt  # new text to analyse, into results/turkish/applied/

  # Add your own like this. Each key takes a path, a pattern, or a list of them.
  # lezgi:
  #   igt: texts/*.flextext
  #   grammar: {train: train.tsv, dev: dev.tsv, test: test.tsv}
  #   paradigms: paradigms.tsv
  #   parallel: {source: sentences.ru, target: sentences.lez}
  #   bible: paratext/
  #   outputs: {my-system: predictions.txt}

# Published comparisons, on their public data or on yours.
# studies:
#   - seneca
#   - {name: seneca, languages: [lezgi]}
