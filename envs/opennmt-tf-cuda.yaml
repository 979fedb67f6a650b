# OpenNMT-tf, for CUDA. TensorFlow's own wheel would find no CUDA libraries here.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.10
  - tensorflow=2.12.*=cuda*
  - pip
  - pip:
      - OpenNMT-tf==2.32.0
