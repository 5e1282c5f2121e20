"""One library: its layout, trimming, known RNAs, evidence, calls and summary."""
