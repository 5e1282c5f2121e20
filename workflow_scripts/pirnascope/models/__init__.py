"""Classifiers and the ways to combine them."""
