# Adds `copies` pairs of small networks that edit the lemma, one from each end. Each trains for
# `epochs`, within the limits on its updates.
engine: best
options:
  practice: {inflection: 600}
  networks: {epochs: 70, copies: 2, least_updates: 400, most_updates: 3000}
