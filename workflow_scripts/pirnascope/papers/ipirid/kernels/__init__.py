"""The features behind IpiRId's kernels."""
