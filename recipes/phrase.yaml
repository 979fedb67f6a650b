# Phrase-based translation with a 5-gram language model, tuned on dev.
engine: phrase
options: {units: words, order: 5, window: 4, metric: bleu}
