# The tables and figures that the report shows, in order.
benchmark_summary: Our model's AUC, its paired lead over the baseline, and its expected calibration error. Intervals are 95%.
benchmark_auc: AUC under each protocol.
benchmark_calibration: Calibration.
benchmark_cross: AUC when trained on one species and tested on another.
benchmark_scores: Every method, with 95% intervals.
