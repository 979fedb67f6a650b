# The consensus of phrase-based systems that cut words in different ways, and so err differently.
engine: translator
options:
  # The first also tries out each source of extra data.
  members:
    - units: {source: stems-5, target: pieces-2000}
    - units: {source: stems-4, target: words}
    - units: {source: pieces-2000, target: pieces-2000}
    - units: {source: stems-4, target: pieces-500}
    - units: {source: words, target: pieces-6000}
  samples: 30
