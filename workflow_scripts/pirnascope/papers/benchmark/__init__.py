"""The benchmark's protocols, and our own model for labelled data sets."""
