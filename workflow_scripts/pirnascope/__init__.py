"""Find piRNAs in small-RNA sequences."""

__version__ = "0.1.0"
