"""The alphabet, and k-mers as numbers."""
