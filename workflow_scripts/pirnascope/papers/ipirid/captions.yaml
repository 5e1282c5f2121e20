# The tables and figures that the report shows, in order.
ipirid_table4: Table 4. Cross-validation, in percent, with the accuracy's 95% interval. A method that ends in _only is a rule on that one trait. The published values come from the authors' data sets, which could not be found.
ipirid_figure3: Figure 3. ROC space.
ipirid_figure4: Figure 4. The held-out test.
ipirid_figure5: Figure 5. Each kernel alone.
ipirid_kernels: The kernels' weights and widths, as means over the folds.
ipirid_table1: Table 1. Where each trait has been observed, and its kernel's accuracy alone.
ipirid_table2: Table 2. The kernels.
ipirid_table3: Table 3. The sequences and track rows that were read.
ipirid_tracks: What became of each track's rows.
