fly:
  published_as: fly
  model: fly
  luo_subset: [spectrum, pssm, psednc]

  # The sets of Luo et al. 2016 with their SeqMap hits, and the negatives of Li et al. 2016.
  positives:
    url: https://raw.githubusercontent.com/luolongqiang/piRNA-prediction/c72bc9e9f20a125d0c28a2b55731583628efb44a/EL/data/drosophila_posi_samples.fasta
    size_mb: 0.33
    mirror_path: luo2016/drosophila_posi_samples.fasta
    checksum: sha256:ff14bd6e8ec6919db72f1c0cd6d99e00fa2038e6df5afb411002b107b7196882
  negatives:
    url: https://raw.githubusercontent.com/luolongqiang/piRNA-prediction/c72bc9e9f20a125d0c28a2b55731583628efb44a/EL/data/drosophila_nega_samples.fasta
    mirror_path: luo2016/drosophila_nega_samples.fasta
    checksum: sha256:17330e30b0fad516060b969bd7ab07ec804d09a294f32823a0c37055b9637f58
  positive_hits:
    url: https://raw.githubusercontent.com/luolongqiang/piRNA-prediction/c72bc9e9f20a125d0c28a2b55731583628efb44a/EL/models/LssteExperiment/AdditionalDatasets/drosophila_posi_seqmap_out
    mirror_path: luo2016/drosophila_posi_seqmap_out
    checksum: sha256:3aa4629c51cff11d1c8908de54a51eb3db48a457ca8a7a11ab1b699db60a5f0c
  negative_hits:
    url: https://raw.githubusercontent.com/luolongqiang/piRNA-prediction/c72bc9e9f20a125d0c28a2b55731583628efb44a/EL/models/LssteExperiment/AdditionalDatasets/drosophila_nega_seqmap_out
    mirror_path: luo2016/drosophila_nega_seqmap_out
    checksum: sha256:74385f674ecc4687f1ed71cfa97600c90e85e4a2fe3e12b065a515d81fefce77
  imbalanced_negatives:
    url: https://raw.githubusercontent.com/zw9977129/piRNAPredictor/99e2dc84ac558167782e67ee323226dd47ba1f0b/Datasets/Imbalanced%20Datasets/Drosophila_nega_samples.txt
    mirror_path: li2016/Drosophila_nega_samples.txt
    checksum: sha256:67e24eac21bd22fa33a3111441f55acc59318ad4455b93ba7657075088d6c23c

  # Raw sources, for both papers' constructions. docs/sources.md says which are unconfirmed.
  assembly: dm6
  shards: 8
  exon_lengths: [22, 35]
  sample_size: 1100
  centromere_ends: { chr2L: right, chr2R: left, chr3L: right, chr3R: left, chr4: left, chrX: right }
  genome:
    url: https://hgdownload.soe.ucsc.edu/goldenPath/dm6/bigZips/dm6.fa.gz
    size_mb: 43
  repeats: https://hgdownload.soe.ucsc.edu/goldenPath/dm6/database/rmsk.txt.gz
  gaps: https://hgdownload.soe.ucsc.edu/goldenPath/dm6/database/gap.txt.gz
  tracks: # modENCODE, S2 cells, on dm3. No address is known: give a mirror or your own BED.
    H3K9me3:
      mirror_path: fly/dm3.H3K9me3.S2.bed.gz
      checksum: sha256:a9fa9b2a6140a926cdd95ac2cdafb1edfa4dd852b27f404102edb214d8127822
      chain: &dm3_to_dm6
        url: https://hgdownload.soe.ucsc.edu/goldenPath/dm3/liftOver/dm3ToDm6.over.chain.gz
        mirror_path: fly/dm3ToDm6.over.chain.gz
        checksum: sha256:c555bfade052c339febae3d3b78e0f0fedcfcd4c4a74c86adcc0e27358662459
    H3K27me3:
      mirror_path: fly/dm3.H3K27me3.S2.bed.gz
      checksum: sha256:e77f5aa036938f2286c9bc222773df569c46c928c44a5f187308761a03b5dc7c
      chain: *dm3_to_dm6
    pirna_clusters: # Brennecke et al. 2007
      url: https://raw.githubusercontent.com/bowhan/piPipes/b3663cd9b1d5ec9e7919e71d1cd5d0a98287d1fd/common/dm6/dm6.piRNAcluster.bed.gz
      mirror_path: fly/dm6.piRNA_clusters.bed.gz
      checksum: sha256:e098950b9ef0101c136369104ad3475d2a5fa542b7bd65b90432187e0a2cb6c7
  pirnas:
    - http://bigdata.ibp.ac.cn/piRBase/download/v3.0/fasta/dme.gold.fa.gz
    - https://ftp.ncbi.nlm.nih.gov/geo/series/GSE9nnn/GSE9138/soft/GSE9138_family.soft.gz
  ncrnas:
    url:
      - http://www.noncode.org/datadownload/ncrna_NONCODE%5Bv3.0%5D.fasta.tar.gz
      - https://ftp.ensembl.org/pub/release-102/fasta/drosophila_melanogaster/ncrna/Drosophila_melanogaster.BDGP6.28.ncrna.fa.gz
    select: ^FBtr|^(?!.*piRNA).*Drosophila melanogaster
  trnas:
    url:
      - https://gtrnadb.ucsc.edu/genomes/eukaryota/Dmela6/dm6-tRNAs.fa
      - https://gtrnadb.ucsc.edu/GtRNAdb2/genomes/eukaryota/Dmela6/dm6-tRNAs.fa
      - https://raw.githubusercontent.com/Meffert-Lab/SCRAP/6a229525277d8d53ef388d3668ca6a2f59b0c704/fasta/GtRNAdb.fasta
    select: ^(?!(hsa|mmu|cel|dre|xtr)_) # the last file has six species
  rrnas:
    url: https://raw.githubusercontent.com/GReD-Clermont/sRNAPipe/b10ab97380b0f2f5850138b9ddc03cd6afae1a9d/test-data/dmel-all-rRNA-r6.03.fasta
    mirror_path: fly/dmel-all-rRNA-r6.03.fasta
    checksum: sha256:f75b38f70a529deae70ee3292052d7ee6dcefd5459bd7e06d0c4ed0d2bbbafd6
  snornas:
    url: https://raw.githubusercontent.com/GReD-Clermont/sRNAPipe/b10ab97380b0f2f5850138b9ddc03cd6afae1a9d/test-data/dmel-all-sn-snoRNA-r6.03.fasta
    mirror_path: fly/dmel-all-sn-snoRNA-r6.03.fasta
    checksum: sha256:63717751549c99360c1686a8001bdd007a27ae7407d7a727197d3b33ef7aba82
  mirnas:
    url:
      - https://www.mirbase.org/download_version_files/21/high_conf_mature.fa
      - https://www.mirbase.org/download_version_files/21/mature.fa
    mirror_path: all_species/high_conf_mature.fa
    select: ^dme-
  mirna_positions:
    url: https://www.mirbase.org/download_version_genome_files/22/dme.gff3
  exons: https://ftp.ensembl.org/pub/release-102/gtf/drosophila_melanogaster/Drosophila_melanogaster.BDGP6.28.102.gtf.gz
