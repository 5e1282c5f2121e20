"""Sequence files, annotation formats and downloads."""
