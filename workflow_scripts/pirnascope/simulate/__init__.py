"""The example species and its libraries."""
