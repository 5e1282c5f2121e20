"""IpiRId: its data set, kernels, model and tables."""
