# Every stage but the neural ones. The packages are those of pyproject.toml, less Snakemake.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - pip
  - pip:
      - anyascii>=0.3
      - csvw>=3
      - jinja2>=3.1
      - lxml>=5
      - matplotlib>=3.9
      - morfessor>=2.0.6
      - numba>=0.60
      - numpy>=2
      - onnxruntime>=1.19
      - openpyxl>=3.1
      - platformdirs>=4
      - pooch>=1.8
      - pycldf>=2
      - pydantic>=2.9
      - pylatexenc>=2.10,<3
      - python-crfsuite>=0.9.11
      - pyyaml>=6
      - rapidfuzz>=3.9
      - regex>=2024.9
      - requests>=2.32
      - sacremoses>=0.1.1
      - usfmtc>=0.4
      - webencodings>=0.5
