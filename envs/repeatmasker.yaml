channels: [conda-forge, bioconda, nodefaults]
dependencies:
  - repeatmasker>=4.1.5,<5
