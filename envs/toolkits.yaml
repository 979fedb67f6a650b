# OpenNMT-py and fairseq, for a CPU. toolkits.post-deploy.sh adds OpenNMT-py itself.
channels: [conda-forge]
dependencies:
  - python=3.10
  - fairseq=0.12.3
  - pytorch=2.10.*=cpu*
  - pip
  - pip:
      - anyascii
      - configargparse
      - ctranslate2>=4,<5
      - fasttext-wheel
      - numba
      - onnx
      - onnxruntime
      - pyahocorasick
      - pyonmttok>=1.37,<2
      - python-crfsuite
      - rapidfuzz
      - six
      - spacy
