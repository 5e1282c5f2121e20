"""The two reproduced papers, and the benchmark that compares them with our own model."""
