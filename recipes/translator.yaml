# The consensus of phrase-based systems that cut words in different ways, and so err differently.
engine: translator
options:
  # The first also tries out each source of extra data.
  members:
    - units: {source: stems-5, target: pieces-4000}
    - units: {source: stems-4, target: words}
    - units: {source: words, target: words}
    - units: {source: pieces-2000, target: pieces-2000}
    - units: {source: stems-6, target: pieces-8000}
    - units: {source: stems-4, target: pieces-800}
      order: 4
  order: 3
  samples: 30
