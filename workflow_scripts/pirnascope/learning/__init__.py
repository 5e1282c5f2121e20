"""Folds, metrics, calibration and model files."""
