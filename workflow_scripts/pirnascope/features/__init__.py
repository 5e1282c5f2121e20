"""Sequence and genomic-context features."""
