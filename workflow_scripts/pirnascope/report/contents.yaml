# The report's sections, and the caption of each table and figure by its file name.
Luo et al. 2016:
  luo2016_table1: Table 1. The data sets.
  luo2016_table2: Table 2. The six features.
  luo2016_table3: Table 3. Each feature alone, as means over the folds. The paper gives human only.
  luo2016_table4: Table 4. The two ways to combine features.
  luo2016_table5: Table 5. The subsets that the inner search chose, and in how many folds.
  luo2016_table6: Table 6. Against earlier predictors. Piano is retrained here, but was not in the paper.
  luo2016_figure2: Figure 2. The subsequence profile's gap factor.
  luo2016_figure3: Figure 3. Lengths.
  luo2016_figure4: Figure 4. PseDNC's highest rank of correlation.
  luo2016_roc: ROC curves of the out-of-fold scores.
IpiRId:
  ipirid_table4: Table 4. Cross-validation, in percent. The published values come from the authors' data sets, which could not be found.
  ipirid_figure3: Figure 3. ROC space.
  ipirid_figure4: Figure 4. The held-out test.
  ipirid_figure5: Figure 5. Each kernel alone.
  ipirid_kernels: The kernels' weights and widths, as means over the folds.
  ipirid_table1: Table 1. Where each trait has been observed, and its kernel's accuracy alone.
  ipirid_table2: Table 2. The kernels.
  ipirid_table3: Table 3. The sequences and track rows that were read.
  ipirid_tracks: What became of each track's rows.
Benchmark:
  benchmark_summary: Our model's AUC, its paired lead over the baseline, and its expected calibration error. Intervals are 95%.
  benchmark_auc: AUC under each protocol.
  benchmark_calibration: Calibration.
  benchmark_cross: AUC when trained on one species and tested on another.
  benchmark_scores: Every method, with 95% intervals.
Audit:
  audit: What could flatter a predictor. Similar sequences share 16 nt. A set that is mostly 20-22 nt has the length of siRNAs.
Samples:
  samples_summary: Each library. The estimates correct the calls for the model's held-out error rates; 1U and 10A are of the calls.
  samples_lengths: Lengths by class.
  samples_ping_pong: The ping-pong signature, which peaks at 10 nt.
  samples_phasing: The phasing signature, which peaks at 0.
  samples_families: piRNA reads by transposon family, weighted over their loci.
