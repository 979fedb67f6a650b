# Adds three small networks over the letters of the segmented word, `copies` times over. With much
# data there are fewer copies and then fewer epochs, so that each kind sees `most_words` at most.
# With a few hundred words the networks are narrower, and get two thirds of the epochs;
# with many thousands they are wider.
engine: best
options:
  practice: {segmentation: 7000}
  networks: {epochs: 45, copies: 3, most_words: 600000}
