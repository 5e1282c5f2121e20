"""Features, rival predictors and published figures that both papers use."""
