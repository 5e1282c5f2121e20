"""Folds, protocols and metrics."""
