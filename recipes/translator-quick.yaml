# The consensus of two phrase-based systems.
engine: translator
options:
  members:
    - units: {source: stems-5, target: pieces-4000}
    - units: {source: stems-4, target: words}
  order: 3
  samples: 20
  tuning_lines: 400
