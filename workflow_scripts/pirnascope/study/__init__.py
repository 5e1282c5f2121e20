"""Many samples: their design, shared clusters, counts, differences, tracks and page."""
