about: Mi et al. (2017), "Log-linear Models for Uyghur Segmentation in Spoken Language Translation".
task: reverse-translation
languages: [tatoeba-uyghur]
split: {method: texts, ratio: [5, 2, 3]}
tables:
  keep-or-delete:
    title: Keeping or deleting suffixes, by each set of features
    rows: &features
      [suffixes-crf, suffixes-bilingual, suffixes-monolingual, suffixes-no-crf, suffixes-no-monolingual,
       suffixes-no-bilingual, suffixes]
    against: [suffixes-crf]
    metrics: [suffix_f1, suffix_recall, suffix_precision]
    published:
      tatoeba-uyghur:
        - system: Mi et al., all three features, their data and labels
          scores: {suffix_f1: 83.86, suffix_recall: 82.4, suffix_precision: 85.37}
  units:
    title: Translation, by its units
    rows: [phrase-words, phrase-factored, phrase-stems, suffixes]
    against: [phrase-words, phrase-stems]
    metrics: &scores [bleu, chrf, length_ratio, chrf.shuffled, chrf.copied]
    published:
      tatoeba-uyghur:
        - {system: "Mi et al., words, their data", scores: {bleu: 15.05}}
        - {system: "Mi et al., factored", scores: {bleu: 17.18}}
        - {system: "Mi et al., stems", scores: {bleu: 18.3}}
        - {system: "Mi et al., selected suffixes", scores: {bleu: 19.92}}
  features:
    title: Translation, by the features that keep suffixes
    rows: *features
    against: [suffixes-crf]
    metrics: *scores
