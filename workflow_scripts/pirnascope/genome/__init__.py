"""Loci, tracks and the external programs."""
