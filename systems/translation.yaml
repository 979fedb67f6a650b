# docs/systems.md explains the keys. Each system serves both directions.
default: [ibm2, one-to-one, best]
systems:
  best:
    about: Phrase-based systems on different units, with whatever extra text helps on dev, and their consensus.
    recipe: translator
    clean: true
    extra: used
    quick: {recipe: translator-quick}
    paper: {consults: member}
  best-quick:
    about: best with fewer systems, at any effort.
    recipe: translator-quick
    clean: true
    extra: used
  best-parallel-only:
    about: best without the Bible, the dictionary or any other text beyond its split.
    like: best
    extra: withheld
  best-neural:
    about: best, with a Transformer's translations among its candidates if dev gains by them.
    like: best
    consults: member
  member:
    about: The Transformer that best-neural consults.
    recipe: sentence-transformer-fast
    units: bpe
    vocabulary: 1000
    clean: true
    updates: {per_example: 0.8, least: 2000, most: 8000}
    options: {dropout: 0.25, encoder-layers: 2}

  # Parida et al. (2021)
  ibm2:
    about: Parida et al.'s system 1, IBM model 2, translating word by word.
    recipe: ibm2
  one-to-one:
    about: Their system 2, a Transformer in fairseq on BPE; a smaller one, on fewer subwords, below effort paper.
    like: transformer
    paper: {choose: [vocabularies]}
  transformer:
    about: The Transformer of system 2, with one vocabulary.
    recipe: sentence-transformer-fast
    units: bpe
    vocabulary: 1000
    paper: {recipe: parida-transformer, vocabulary: 8000}
  vocabularies:
    about: The Transformer of system 2, named by its vocabulary.
    like: transformer
    dev_only: true
    grid: {vocabulary: [8000, 16000, 32000]}
  one-to-one-words:
    about: System 2 on Moses's words.
    like: transformer
    units: words
  one-to-one-characters:
    about: System 2 on characters.
    like: transformer
    units: characters
    standard:
      decode: {no-repeat-ngram-size: 10}
  one-to-one-morfessor:
    about: System 2 on unsupervised Morfessor's morphs.
    like: transformer
    units: morfessor
  one-to-one-segmenter:
    about: System 2, with the language's words as best-quick segments them.
    like: transformer
    units: segmenter
  shared:
    about: One Transformer for the language and its related ones, with a summed language embedding.
    like: transformer
    shared: true
    ctranslate2: false
    options: {arch: transformer_languages}
    standard:
      vocabulary: 2000
      updates: {per_example: 0.05, least: 600, most: 4000}
  shared-vocabularies:
    about: The shared Transformer, named by its vocabulary.
    like: shared
    dev_only: true
    grid: {vocabulary: [8000, 16000, 32000]}
  shared-chosen:
    about: The shared Transformer; at effort paper, with the vocabulary that is best on all dev sets.
    like: shared
    paper: {choose: [shared-vocabularies]}
  one-to-many:
    about: Their system 3, the shared Transformer trained further on this language alone.
    like: shared
    shared: false
    start_from: shared-chosen
    standard:
      options: {arch: transformer_languages, lr: 0.003}
      updates: {per_example: 0.15, least: 800, most: 2000}
  opennmt-noam:
    about: Their system 4, OpenNMT-py's Transformer on the Noam schedule; a far smaller one below effort paper.
    recipe: parida-opennmt
    units: bpe
    standard:
      vocabulary: 1000
      updates: {per_example: 0.35, least: 1600, most: 5000}
      options:
        {layers: 1, heads: 4, hidden_size: 128, word_vec_size: 128, transformer_ff: 256, batch_size: 1000,
         learning_rate: 0.45, warmup_steps: 10%, valid_steps: 50%}
      decode: {beam_size: 1, block_ngram_repeat: 3}
  opennmt-tf:
    about: Their system 5, OpenNMT-tf's Transformer with their stopping rule; a far smaller one below effort paper.
    recipe: parida-opennmt-tf
    units: bpe
    standard:
      vocabulary: 1000
      updates: {per_example: 0.35, least: 2400, most: 5000}
      options:
        {model.num_layers: 1, model.num_heads: 4, model.num_units: 128, model.ffn_inner_dim: 256,
         params.learning_rate: 0.45, params.decay_params.model_dim: 128, params.decay_params.warmup_steps: 10%,
         params.beam_width: 1, params.maximum_decoding_length: 100, train.batch_size: 1000,
         train.effective_batch_size: null, train.save_checkpoints_steps: 50%, eval.steps: 50%}
      decode: {params.beam_width: 1, params.maximum_decoding_length: 100}

  # Mi et al. (2017). They translate out of the language, so their task is reverse-translation.
  phrase:
    about: Phrase-based translation with a 5-gram language model, tuned on dev.
    recipe: phrase
  phrase-words:
    about: Mi et al.'s phrase-based baseline, on whole words.
    recipe: phrase
    options: {units: given}
    suffixes: words
  phrase-factored:
    about: Phrase-based on words, falling back on a word's stem.
    like: phrase-words
    suffixes: factored
  phrase-stems:
    about: Phrase-based on the stems that a CRF finds, without their suffixes.
    like: phrase-words
    suffixes: stems
  suffixes:
    about: Phrase-based on stems, and the suffixes that Mi et al.'s log-linear model keeps by all three features.
    like: phrase-words
    suffixes: selected
    evidence: [crf, bilingual, monolingual]
  suffixes-crf: {about: Suffixes kept by the CRF feature., like: suffixes, evidence: [crf]}
  suffixes-bilingual: {about: Suffixes kept by the alignment feature., like: suffixes, evidence: [bilingual]}
  suffixes-monolingual: {about: Suffixes kept by the co-occurrence feature., like: suffixes, evidence: [monolingual]}
  suffixes-no-crf: {about: Suffixes kept without the CRF feature., like: suffixes, evidence: [bilingual, monolingual]}
  suffixes-no-bilingual: {about: Suffixes kept without the alignment feature., like: suffixes, evidence: [crf, monolingual]}
  suffixes-no-monolingual: {about: Suffixes kept without the co-occurrence feature., like: suffixes, evidence: [crf, bilingual]}
