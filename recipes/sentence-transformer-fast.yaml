# A Transformer for sentences that learns something in a few minutes of one core.
# Tuned on the dev set of Asháninka.
engine: fairseq
ctranslate2: true
updates: {per_example: 0.35, least: 1600, most: 5000}
options:
  arch: transformer
  encoder-layers: 1
  decoder-layers: 1
  encoder-attention-heads: 4
  decoder-attention-heads: 4
  encoder-embed-dim: 128
  decoder-embed-dim: 128
  encoder-ffn-embed-dim: 256
  decoder-ffn-embed-dim: 256
  encoder-normalize-before: true
  decoder-normalize-before: true
  share-decoder-input-output-embed: true
  dropout: 0.15
  optimizer: adam
  adam-betas: (0.9, 0.98)
  weight-decay: 0.1
  lr: 0.005
  lr-scheduler: polynomial_decay
  warmup-updates: 10%
  total-num-update: 100%
  clip-norm: 1.0
  criterion: label_smoothed_cross_entropy
  label-smoothing: 0.1
  max-tokens: 1000
  max-update: 100%
  validate-interval-updates: 25%
  best-checkpoint-metric: loss
  maximize-best-checkpoint-metric: false
# A model this small falls into loops.
decode: {beam: 1, no-repeat-ngram-size: 3}
