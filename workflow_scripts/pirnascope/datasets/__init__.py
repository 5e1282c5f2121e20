"""Labelled data sets: each paper's construction, and the simulated example."""
