# The tables and figures that the report shows, in order.
benchmark_summary: The benchmark model's AUC, its paired lead over the baseline, and its expected calibration error, with 95% intervals. read_model_auc is that of the model for reads, which predict and train use.
benchmark_auc: AUC under each protocol.
benchmark_calibration: Calibration.
benchmark_cross: AUC when trained on one species and tested on another.
benchmark_scores: Every method, with 95% intervals. pirnascope is the benchmark model, and pirnascope_reads the model for reads.
