# Parida et al. 2021, systems 2 and 3. The sizes, dropout, untied embeddings, stopping rule and
# greedy decoding are the paper's. It gives no optimiser, rate or batch: those are our choices.
engine: fairseq
ctranslate2: true
updates: {least: 200000, most: 200000}
options:
  arch: transformer
  encoder-layers: 3
  decoder-layers: 3
  encoder-attention-heads: 8
  decoder-attention-heads: 8
  encoder-embed-dim: 128
  decoder-embed-dim: 128
  encoder-ffn-embed-dim: 256
  decoder-ffn-embed-dim: 256
  dropout: 0.1
  optimizer: adam
  lr: 0.0005
  clip-norm: 1.0
  batch-size: 64
  max-update: 100%
  validate-interval-updates: epoch
  best-checkpoint-metric: loss
  maximize-best-checkpoint-metric: false
  patience: 5
decode: {beam: 1}
