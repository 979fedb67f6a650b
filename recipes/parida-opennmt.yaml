# Parida et al. 2021, system 4. The rate, warm-up, updates and choice of checkpoint are the paper's;
# the rest is the base Transformer, as OpenNMT-py's documentation configures it.
engine: opennmt
ctranslate2: true
updates: {least: 100000, most: 100000}
options:
  encoder_type: transformer
  decoder_type: transformer
  self_attn_type: scaled-dot
  position_encoding: true
  layers: 6
  heads: 8
  hidden_size: 512
  word_vec_size: 512
  transformer_ff: 2048
  param_init: 0
  param_init_glorot: true
  dropout: 0.1
  label_smoothing: 0.1
  optim: adam
  adam_beta2: 0.998
  decay_method: noam
  learning_rate: 0.2
  warmup_steps: 8%
  max_grad_norm: 0
  batch_type: tokens
  normalization: tokens
  batch_size: 4096
  train_steps: 100%
  valid_steps: 5%
  valid_metrics: BLEU
decode: {beam_size: 5}
