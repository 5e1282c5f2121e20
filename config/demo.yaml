# The whole workflow, small and offline, on a simulated species.
species: [simulated]
offline: true
samples: config/demo_samples.csv

luo2016:
  folds: 2
  model: { trees: 50, inner_folds: 2, inner_trees: 10 }
  sweep: { trees: 10, delta: [0, 0.5, 1], lambda: [1, 2, 3] }

ipirid:
  folds: 2
  targets: { count: 64 }

benchmark:
  protocols: [paper, strict, genome]
  trees: 20
