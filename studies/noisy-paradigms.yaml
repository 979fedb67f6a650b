about: Moeller, Liu and Hulden (2021), section 6, on paradigms from field texts before and after cleaning.
task: inflection
languages:
  [igt2p-alas, igt2p-tsez, igt2p-lezgi, igt2p-manipuri, igt2p-natugu]
seeds: 5
cut_down:
  seeds: 1
  note: "Cut down from the paper: one seed of five, and a smaller Transformer for 3,000 updates at most."
tables:
  cleaning:
    title: Reinflection from clean and from noisy paradigms
    rows:
      - {system: transformer, split: 1}
      - {system: transformer, split: 2, label: transformer (noisy)}
    against: [transformer]
    crosswise: true
  best:
    title: Reinflection from clean paradigms
    first_split_only: true
    rows: [transformer, rules, best-quick, best]
    against: [transformer]
