$schema: https://json-schema.org/draft/2020-12/schema
type: object
additionalProperties: false
properties:
  species: { type: array, minItems: 1, items: { $ref: "#/$defs/name" } }
  catalog:
    type: object
    propertyNames: { $ref: "#/$defs/name" }
    additionalProperties: { $ref: "#/$defs/species" }
  mirror: { type: [string, "null"] }
  offline: { type: boolean }
  check_disk: { type: boolean }
  seed: { type: integer, minimum: 0, maximum: 2147483647 }
  min_pairs: { type: integer, minimum: 10 }
  samples: { type: [string, "null"] }
  sample_max_loci: { $ref: "#/$defs/count" }
  sample_scale: { enum: [auto, mirnas, known_rnas, reads] }
  sample_tested_pirnas: { $ref: "#/$defs/count" }
  models: { type: array, items: { enum: [reads, known_rnas, direct, ensemble, pirnascope, ipirid, pirnascope_genome] } }
  shipped_guard: { type: boolean }

  luo2016:
    type: object
    additionalProperties: false
    properties:
      dataset: { enum: [published, constructed] }
      aligner: { enum: [bowtie, seqmap] }
      mismatches: { type: integer, minimum: 0, maximum: 3 }
      candidates_per_pirna: { $ref: "#/$defs/count" }
      features:
        type: object
        additionalProperties: { type: object }
        properties:
          spectrum:
            type: object
            additionalProperties: false
            properties: { k: { $ref: "#/$defs/k" } }
          mismatch:
            type: object
            additionalProperties: false
            properties:
              k: { $ref: "#/$defs/k" }
              m: { type: [integer, array, "null"], minimum: 0, items: { type: integer, minimum: 0 } }
          subsequence:
            type: object
            additionalProperties: false
            properties:
              k: { $ref: "#/$defs/k" }
              delta: { type: [number, array, "null"], minimum: 0, maximum: 1, items: { $ref: "#/$defs/share" } }
          pssm:
            type: object
            additionalProperties: false
            properties: { d: { $ref: "#/$defs/count" } }
          psednc:
            type: object
            additionalProperties: false
            properties: { lam: { type: integer, minimum: 0 }, w: { type: number, minimum: 0 } }
          lsste:
            type: object
            additionalProperties: false
            properties: { engine: { enum: [viennarna, rnaplex] } }
      folds: { $ref: "#/$defs/folds" }
      model:
        type: object
        additionalProperties: false
        properties:
          features: { type: array, minItems: 1, uniqueItems: true, items: { type: string } }
          classifier: { enum: [forest, svm, logistic] }
          trees: { $ref: "#/$defs/count" }
          inner_folds: { $ref: "#/$defs/folds" }
          inner_trees: { $ref: "#/$defs/count" }
      sweep:
        type: object
        additionalProperties: false
        properties:
          trees: { $ref: "#/$defs/count" }
          delta: { type: array, minItems: 1, items: { $ref: "#/$defs/share" } }
          lambda: { type: array, minItems: 1, items: { type: integer, minimum: 0 } }

  ipirid:
    type: object
    additionalProperties: false
    properties:
      folds: { $ref: "#/$defs/folds" }
      mkl:
        type: object
        additionalProperties: false
        properties:
          C: { type: number, exclusiveMinimum: 0 }
          regularisation: { type: [number, array], exclusiveMinimum: 0, minItems: 1, items: { type: number, exclusiveMinimum: 0 } }
          norm: { enum: [l1, l2] }
      kernels:
        type: object
        propertyNames: { $ref: "#/$defs/name", not: { enum: [sequence, in_repeat, lsste] } }
        additionalProperties: { $ref: "#/$defs/kernel" }
      max_loci: { $ref: "#/$defs/count" }
      held_out_share: { type: number, minimum: 0.2, maximum: 0.9 }
      targets:
        type: object
        additionalProperties: false
        properties:
          count: { $ref: "#/$defs/count" }
          lengths: { $ref: "#/$defs/lengths" }

  benchmark:
    type: object
    additionalProperties: false
    properties:
      protocols: { type: array, minItems: 1, items: { enum: [paper, imbalanced, strict, cross, genome, panel] } }
      trees: { $ref: "#/$defs/count" }

$defs:
  name: { type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9_.-]*$" }
  count: { type: integer, minimum: 1 }
  folds: { type: integer, minimum: 2 }
  share: { type: number, minimum: 0, maximum: 1 }
  k:
    type: [integer, array]
    minimum: 1
    maximum: 10
    minItems: 1
    items: { type: integer, minimum: 1, maximum: 10 }
  lengths: { type: array, minItems: 2, maxItems: 2, items: { type: integer, minimum: 1, maximum: 200 } }
  addresses: { type: [string, array], minLength: 1, minItems: 1, items: { type: string, minLength: 1 } }

  source:
    type: [string, array, object, "null"]
    minLength: 1
    minItems: 1
    items: { type: string, minLength: 1 }
    additionalProperties: false
    properties:
      url: { $ref: "#/$defs/addresses" }
      path: { $ref: "#/$defs/addresses" }
      mirror_path: { type: string, minLength: 1 }
      checksum: { type: string, pattern: "^(?i:(md5:)?[0-9a-f]{32}|(sha256:)?[0-9a-f]{64})$" }
      select: { type: string, format: regex }
      format: { enum: [bed, bed_spans, gff, gff3, gtf, repeatmasker, rmsk, gap, ucsc, cytoband] }
      size_mb: { type: number, minimum: 0 }
      chain: { $ref: "#/$defs/source", properties: { parts: false } }
      parts:
        type: array
        minItems: 1
        items: { $ref: "#/$defs/source", type: [string, array, object], properties: { parts: false } }
      credit: { type: string }

  motif: { type: string, pattern: "^(?i:[ACGTURYKMSWBDHVN]{1,30})$" }
  # Which of these settings a class takes is listed with the class, in papers/ipirid/kernels/registry.py.
  kernel:
    type: [object, "null"]
    required: [class]
    properties:
      class: { type: string }
      motifs:
        type: array
        minItems: 1
        items:
          anyOf:
            - $ref: "#/$defs/motif"
            - { type: array, minItems: 2, maxItems: 2, prefixItems: [$ref: "#/$defs/motif", $ref: "#/$defs/count"] }
      n: { type: integer, minimum: 1, maximum: 500 }
      engine: { enum: [numba, viennarna, rnaplex] }
      tracks: { type: array, minItems: 1, items: { type: string } }
      neighbours: { type: integer, minimum: 1, maximum: 50 }
      window: { type: integer, minimum: 100, maximum: 200000 }
      min_length: { type: integer, minimum: 1 }
      weights: { type: object, minProperties: 1, additionalProperties: { type: number, minimum: 0 } }

  species:
    type: object
    additionalProperties: false
    properties:
      published_as: { enum: [human, mouse, fly, null] }
      simulated: { type: boolean }
      positives: { $ref: "#/$defs/source" }
      negatives: { $ref: "#/$defs/source" }
      positive_hits: { $ref: "#/$defs/source" }
      negative_hits: { $ref: "#/$defs/source" }
      imbalanced_negatives: { $ref: "#/$defs/source" }
      genome: { $ref: "#/$defs/source" }
      repeats: { $ref: "#/$defs/source" }
      repeat_library: { $ref: "#/$defs/source" }
      gaps: { $ref: "#/$defs/source" }
      centromeres: { $ref: "#/$defs/source" }
      pirnas: { $ref: "#/$defs/source" }
      luo_pirnas: { $ref: "#/$defs/source" }
      ncrnas: { $ref: "#/$defs/source" }
      trnas: { $ref: "#/$defs/source" }
      mirnas: { $ref: "#/$defs/source" }
      hairpins: { $ref: "#/$defs/source" }
      rrnas: { $ref: "#/$defs/source" }
      snornas: { $ref: "#/$defs/source" }
      mirna_positions: { $ref: "#/$defs/source" }
      cluster_regions: { $ref: "#/$defs/source" }
      exons: { $ref: "#/$defs/source" }
      mrnas: { $ref: "#/$defs/source" }
      tracks: &named_sources
        type: object
        propertyNames: { $ref: "#/$defs/name" }
        additionalProperties: { $ref: "#/$defs/source" }
      decoys: *named_sources
      test_libraries: *named_sources
      model: { type: [string, "null"] }
      title: { type: string }
      listed: { type: boolean }
      false_call_limit: { type: number, exclusiveMinimum: 0, maximum: 0.5 }
      assembly: { type: [string, number] }
      repeat_finder: { enum: [blast, repeatmasker] }
      centromere_ends: { type: object, additionalProperties: { enum: [left, right] } }
      exon_lengths: { $ref: "#/$defs/lengths" }
      sample_size: { $ref: "#/$defs/count" }
      min_pairs: { type: integer, minimum: 10 }
      skip_contigs: { type: [string, "null"], format: regex }
      shards: { $ref: "#/$defs/count" }
      library: { $ref: "#/$defs/source" }
      pirna_lengths: { $ref: "#/$defs/lengths" }
      group_overlaps: { type: boolean }
      luo_subset: { type: array, minItems: 1, items: { enum: [spectrum, mismatch, subsequence, pssm, psednc] } }
