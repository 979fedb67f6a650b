# OpenNMT-tf, for CUDA: the CPU's packages, and the libraries that TensorFlow 2.12 was built for.
channels: [conda-forge]
dependencies:
  - python=3.10
  - cudatoolkit=11.8
  - cudnn>=8.6,<9
  - pip
  - pip:
      - OpenNMT-tf==2.32.0
      - tensorflow==2.12.1
