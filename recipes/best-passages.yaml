# Adds `copies` small networks that read the passage and its translations, and averages
# `rankers` rankers, since any one of them is swayed by its first weights.
engine: best
options:
  practice: {glossing: 60000}
  rankers: 6
  networks: {epochs: 5, copies: 4}
