# OpenNMT-py and fairseq, for CUDA. toolkits-cuda.post-deploy.sh adds OpenNMT-py itself.
channels: [conda-forge]
dependencies:
  - python=3.10
  - fairseq=0.12.3
  - pytorch=*=cuda*
  - pip
  - pip:
      - configargparse
      - ctranslate2>=4,<5
      - fasttext-wheel
      - numpy<2  # else pip replaces the NumPy that fairseq's build for torch 2.3 needs
      - pyahocorasick
      - pyonmttok>=1.37,<2
      - rapidfuzz
      - six
      - spacy
