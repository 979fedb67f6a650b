# docs/systems.md explains the keys.
default: [rules, transformer, best]
systems:
  rules:
    about: The edit of the training word in the same cell whose lemma ends most alike.
    recipe: rules
  best:
    about: Edit rules, known forms and models of edits propose, and a ranker picks; from effort standard, small networks propose and score too.
    recipe: best-edits
    unlabelled: true
    quick: {recipe: best-quick}
  best-quick:
    about: best without its networks, at any effort.
    recipe: best-quick
    unlabelled: true
  best-lean:
    about: best with one pair of networks, briefly trained.
    recipe: best-edits
    unlabelled: true
    options:
      networks: {epochs: 40, copies: 1, least_updates: 400, most_updates: 1500}

  # Moeller, Liu and Hulden (2021)
  transformer:
    about: Moeller et al.'s Transformer in fairseq, from a form's letters and the wanted features; a smaller one below effort paper.
    recipe: transformer-fast
    standard:
      options: {dropout: 0.2}
      decode: {beam: 5, nbest: 5}
      updates: {per_example: 1.5, least: 800, most: 3000}
    paper: {recipe: wu-transformer}
  transformer-untagged:
    about: The Transformer, never told the part of speech.
    like: transformer
    untagged: true
