# The Python jobs that fold with the RNAplex program.
channels: [conda-forge, bioconda, nodefaults]
dependencies:
  - viennarna=2.7.0
  - python=3.14
  - pip=26.2
  - c-compiler>=1.11 # cutadapt comes as C source
  - pip: # a test keeps these equal to requirements.txt
      - click==8.5.1
      - cutadapt==5.2
      - dnaio==1.2.4
      - jinja2==3.1.6
      - joblib==1.6.0
      - liftover==1.5.0
      - lightgbm==4.7.0
      - matplotlib==3.11.2
      - numba==0.68.1
      - numpy==2.5.5
      - pandas==3.1.2
      - pooch==1.9.0
      - pybedtools==0.12.1
      - pyfaidx==0.9.5
      - pysam==0.24.1
      - pyyaml==6.0.5
      - scikit-learn==1.10.0
      - scipy==1.18.1
      - tqdm==4.70.2
      - xopen==2.1.0
