# What `make install` takes from conda on a machine without apt.
channels: [conda-forge, bioconda, nodefaults]
dependencies:
  - bowtie=1.3.1
  - blast=2.12.0
  - emboss=6.6.0
  - bedtools=2.30.0
