"""The page's frame, and the style of its tables and plots."""
