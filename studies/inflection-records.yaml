about: best beside the CoNLL-SIGMORPHON 2018 systems, with 1,000 training examples.
task: inflection
languages:
  [conll-adyghe, conll-arabic, conll-basque, conll-finnish, conll-german, conll-persian,
   conll-russian, conll-spanish, conll-swahili, conll-turkish]
tables:
  test:
    title: Inflection, beside the records
    rows: [rules, best-quick, best]
    published:
      conll-adyghe:
        - {system: "The task's baseline", scores: {word_accuracy: 84.8}}
        - {system: "Best system of 2018 for the language", scores: {word_accuracy: 94.4}}
      conll-arabic:
        - {system: "The task's baseline", scores: {word_accuracy: 39.5}}
        - {system: "Best system of 2018 for the language", scores: {word_accuracy: 79.4}}
      conll-basque:
        - {system: "The task's baseline", scores: {word_accuracy: 1.9}}
        - {system: "Best system of 2018 for the language", scores: {word_accuracy: 88.1}}
      conll-finnish:
        - {system: "The task's baseline", scores: {word_accuracy: 44.1}}
        - {system: "Best system of 2018 for the language", scores: {word_accuracy: 82.8}}
      conll-german:
        - {system: "The task's baseline", scores: {word_accuracy: 71.7}}
        - {system: "Best system of 2018 for the language", scores: {word_accuracy: 80.1}}
      conll-persian:
        - {system: "The task's baseline", scores: {word_accuracy: 65.7}}
        - {system: "Best system of 2018 for the language", scores: {word_accuracy: 93.4}}
      conll-russian:
        - {system: "The task's baseline", scores: {word_accuracy: 76.4}}
        - {system: "Best system of 2018 for the language", scores: {word_accuracy: 86.9}}
      conll-spanish:
        - {system: "The task's baseline", scores: {word_accuracy: 86.3}}
        - {system: "Best system of 2018 for the language", scores: {word_accuracy: 92.0}}
      conll-swahili:
        - {system: "The task's baseline", scores: {word_accuracy: 73.0}}
        - {system: "Best system of 2018 for the language", scores: {word_accuracy: 99.0}}
      conll-turkish:
        - {system: "The task's baseline", scores: {word_accuracy: 32.8}}
        - {system: "Best system of 2018 for the language", scores: {word_accuracy: 90.7}}
