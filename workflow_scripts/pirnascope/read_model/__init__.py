"""The sequence model for reads: training, scoring, cards and the shipped files."""
