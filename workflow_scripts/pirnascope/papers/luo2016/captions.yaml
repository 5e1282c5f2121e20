# The tables and figures that the report shows, in order.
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
