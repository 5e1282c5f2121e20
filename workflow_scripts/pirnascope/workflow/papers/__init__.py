"""Which species each paper and the benchmark can use, and which files their rules read."""
