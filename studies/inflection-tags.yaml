about: Moeller, Liu and Hulden (2021), section 6, on whether parts of speech help reinflection.
task: inflection
languages:
  [conll-adyghe, conll-arabic, conll-basque, conll-finnish, conll-german, conll-persian,
   conll-russian, conll-spanish, conll-swahili, conll-turkish, flex-vatlongos, flex-aingae]
split: {method: texts, ratio: [8, 1, 1]}
seeds: 5
cut_down:
  seeds: 2
  note: "Cut down from the paper: two seeds of five, and a smaller Transformer for 3,000 updates at most."
tables:
  tags:
    title: Reinflection with and without parts of speech
    rows: [transformer, transformer-untagged]
    against: [transformer]
    crosswise: true
