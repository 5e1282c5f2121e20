# What `make install` takes from conda on a machine without apt.
channels: [conda-forge, bioconda, nodefaults]
dependencies:
  - bowtie=1.3.1
  - blast>=2.12,<3 # only later versions are built for Apple Silicon
  - emboss=6.6.0
  - bedtools>=2.30,<3
