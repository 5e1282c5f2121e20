channels: [conda-forge, bioconda, nodefaults]
dependencies:
  - seqmap=1.0.13
