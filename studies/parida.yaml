about: Parida et al. (2021), "Open Machine Translation for Low Resource South American Languages".
task: translation
languages:
  [americas-aymara, americas-bribri, americas-ashaninka, americas-guarani, americas-wixarika,
   americas-nahuatl, americas-otomi, americas-shipibo, americas-raramuri, americas-quechua]
cut_down:
  note: >-
    Cut down from the paper: one vocabulary, of 1,000 subwords (2,000 for the shared model), and
    Transformers of one layer on each side, for 5,000 updates at most.
tables:
  systems:
    title: The five systems
    rows: [ibm2, one-to-one, one-to-many, opennmt-noam, opennmt-tf]
    against: [ibm2]
  units:
    title: The one-to-one Transformer, by its units
    rows: [one-to-one, one-to-one-words, one-to-one-characters, one-to-one-morfessor, one-to-one-segmenter]
    against: [one-to-one]
