"""A study's part of the report: its findings in words, and its pictures."""
