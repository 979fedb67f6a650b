# The cheap models and the ranker alone. They need nothing but pip.
engine: best
options:
  # The ranker learns from as many jackknife folds as hold this many words.
  practice: {segmentation: 3000, glossing: 25000, inflection: 600}
