# Parida et al. 2021, system 5: the toolkit's base Transformer, with the paper's rate, warm-up,
# checkpoints and stopping rule.
engine: opennmt-tf
updates: {least: 250000, most: 250000}
options:
  params.learning_rate: 0.2
  params.decay_type: NoamDecay
  params.decay_params.model_dim: 512
  params.decay_params.warmup_steps: 8000
  train.max_step: 100%
  train.save_checkpoints_steps: 1%
  train.maximum_features_length: 400
  train.maximum_labels_length: 400
  eval.steps: 1%
  eval.early_stopping.metric: bleu
  eval.early_stopping.min_improvement: 0.01
  eval.early_stopping.steps: 5
