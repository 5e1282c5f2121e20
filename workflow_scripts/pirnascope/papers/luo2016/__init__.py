"""Luo et al. 2016: its data set, features, models and tables."""
