# The defaults. Put your own values in a file of their own and pass it with --configfile.
# docs/configuration.md explains every key.

species: [human, mouse, fly]
catalog: {} # your species and sources, laid over the built-in ones in config/catalog/
mirror: null
offline: false
check_disk: true # refuse to start when the disk looks too small
seed: 1
min_pairs: 200
samples: null # a sample sheet
sample_max_loci: 100
sample_scale: auto # or mirnas, known_rnas or reads
sample_tested_pirnas: 1000 # the commonest sequences, which are tested one by one
models: [reads] # what the target `models` trains
shipped_guard: true

luo2016:
  dataset: published # or constructed, from each species' raw sources
  aligner: bowtie
  mismatches: 3
  candidates_per_pirna: 50
  features:
    spectrum: { k: [1, 2, 3, 4, 5] }
    mismatch: { k: [1, 2, 3, 4, 5], m: null } # null: a third of k, rounded down
    subsequence: { k: [1, 2, 3, 4, 5], delta: null } # null: 0 below k = 3, otherwise 1
    pssm: { d: 30 }
    psednc: { lam: 1, w: 0.05 }
    lsste: { engine: viennarna }
  folds: 10
  model:
    features: [spectrum, mismatch, subsequence, pssm, psednc]
    classifier: forest
    trees: 500
    inner_folds: 5
    inner_trees: 50
  sweep:
    trees: 50
    delta: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]
    lambda: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]

ipirid:
  max_loci: 10000
  held_out_share: 0.2
  targets: { count: 1000, lengths: [35, 100] }
  folds: 5
  mkl: { C: 1, regularisation: [1, 10, 100], norm: l2 } # the training fold chooses from a list
  kernels: # set one to null to leave it out
    u1_a10: { class: motifs_inside, motifs: [[U, 1], [A, 10]] }
    kmer_frequencies: { class: kmer_frequencies, n: 32 }
    kmer_positions: { class: kmer_positions, n: 32 }
    te_binding: { class: binding, engine: numba }
    centromere_telomere: { class: positions, tracks: [centromere, telomere] }
    histone: { class: positions, tracks: [H3K9me3, H3K27me3] }
    cluster: { class: cluster, neighbours: 4 }
    a_myb: { class: promoter, motifs: [TGGCAGTTGG, GGCAGTTG, GCAGTTG, CAGTTG], window: 40000 }
    g_quadruplex: { class: quadruplex, window: 40000 }
    cpg_islands: { class: cpg_islands, min_length: 100, window: 20000 }
    line_sine_ltr: { class: transposons, weights: { LINE: 3, SINE: 2, LTR: 1 }, window: 40000 }
    inverted_repeats: { class: inverted_repeats, window: 40000 }

benchmark:
  protocols: [paper, imbalanced, strict, cross, panel] # add genome to compare with IpiRId as well
  trees: 200 # of Luo's forests, outside the paper protocol
