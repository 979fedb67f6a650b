# OpenNMT-tf, for a CPU. It is built only for a run that has a system of that engine.
channels: [conda-forge]
dependencies:
  - python=3.10
  - pip
  - pip:
      - OpenNMT-tf==2.32.0
      - tensorflow==2.12.1
