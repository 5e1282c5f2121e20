human:
  published_as: human
  model: human

  # The sets of Luo et al. 2016 with their SeqMap hits, and the negatives of Li et al. 2016.
  positives:
    url: https://raw.githubusercontent.com/luolongqiang/piRNA-prediction/c72bc9e9f20a125d0c28a2b55731583628efb44a/EL/data/human_posi_samples.fasta
    size_mb: 0.3
    mirror_path: luo2016/human_posi_samples.fasta
    checksum: sha256:65a15669d5175bd54610e38dd513019a25c7e4f3c6032d6fd8619db0e820b120
  negatives:
    url: https://raw.githubusercontent.com/luolongqiang/piRNA-prediction/c72bc9e9f20a125d0c28a2b55731583628efb44a/EL/data/human_nega_samples.fasta
    mirror_path: luo2016/human_nega_samples.fasta
    checksum: sha256:0f737eeb5c91f5440c249718dc1a43cb84290b73d5c4c0a5f7e20c835fc65657
  positive_hits:
    url: https://raw.githubusercontent.com/luolongqiang/piRNA-prediction/c72bc9e9f20a125d0c28a2b55731583628efb44a/EL/models/LssteExperiment/AdditionalDatasets/human_posi_seqmap_out
    mirror_path: luo2016/human_posi_seqmap_out
    checksum: sha256:6633cbaa10d48707a9b78e11efc0b58c1461343b5c45b21426b455f2119025d2
  negative_hits:
    url: https://raw.githubusercontent.com/luolongqiang/piRNA-prediction/c72bc9e9f20a125d0c28a2b55731583628efb44a/EL/models/LssteExperiment/AdditionalDatasets/human_nega_seqmap_out
    mirror_path: luo2016/human_nega_seqmap_out
    checksum: sha256:bebe9c55ef243743a7e5087e3de4300691573ec21b3e96ada53971ddca525084
  imbalanced_negatives:
    url: https://raw.githubusercontent.com/zw9977129/piRNAPredictor/99e2dc84ac558167782e67ee323226dd47ba1f0b/Datasets/Imbalanced%20Datasets/Human_nega_samples.txt
    mirror_path: li2016/Human_nega_samples.txt
    checksum: sha256:11fce8df586d3ce821906832f2bf3a74580e8666587c2383944a777e75fd919f

  # Raw sources, for both papers' constructions. docs/sources.md says which are unconfirmed.
  assembly: hg38
  shards: 64
  genome:
    url: https://hgdownload.soe.ucsc.edu/goldenPath/hg38/bigZips/hg38.fa.gz
    size_mb: 940
    checksum: md5:1c9dcaddfa41027f17cd8f7a82c7293b
  repeats:
    url: https://hgdownload.soe.ucsc.edu/goldenPath/hg38/database/rmsk.txt.gz
    size_mb: 150
  gaps: https://hgdownload.soe.ucsc.edu/goldenPath/hg38/database/gap.txt.gz
  centromeres:
    - https://hgdownload.soe.ucsc.edu/goldenPath/hg38/database/centromeres.txt.gz
    - https://hgdownload.soe.ucsc.edu/goldenPath/hg38/database/cytoBandIdeo.txt.gz
  tracks: # Roadmap Epigenomics, T cells
    H3K9me3:
      url: https://egg2.wustl.edu/roadmap/data/byFileType/peaks/consolidated/broadPeak/E034-H3K9me3.broadPeak.gz
      chain: https://hgdownload.soe.ucsc.edu/goldenPath/hg19/liftOver/hg19ToHg38.over.chain.gz
    H3K27me3:
      url: https://egg2.wustl.edu/roadmap/data/byFileType/peaks/consolidated/broadPeak/E034-H3K27me3.broadPeak.gz
      chain: https://hgdownload.soe.ucsc.edu/goldenPath/hg19/liftOver/hg19ToHg38.over.chain.gz
    pirna_clusters: # as piPipes lists them
      url: https://raw.githubusercontent.com/bowhan/piPipes/b3663cd9b1d5ec9e7919e71d1cd5d0a98287d1fd/common/hg19/hg19.piRNAcluster.bed.gz
      mirror_path: human/hg19.piRNA_clusters.bed.gz
      checksum: sha256:267b5e4e2972ff885f7a21a946300531cc5c522cd8f6a65979b82ab14a78b237
      chain: https://hgdownload.soe.ucsc.edu/goldenPath/hg19/liftOver/hg19ToHg38.over.chain.gz
  pirnas:
    - http://bigdata.ibp.ac.cn/piRBase/download/v3.0/fasta/hsa.gold.fa.gz
    - http://pirnabank.ibab.ac.in/downloads/all/human_all.zip
  luo_pirnas:
    url:
      - http://www.noncode.org/datadownload/ncrna_NONCODE%5Bv3.0%5D.fasta.tar.gz
      - http://bigdata.ibp.ac.cn/piRBase/download/v3.0/fasta/hsa.gold.fa.gz
    select: ^piR-hsa|piRNA.*Homo sapiens
  ncrnas: # releases after v3 hold one species' lncRNAs, whose names start with NON
    url:
      - http://www.noncode.org/datadownload/ncrna_NONCODE%5Bv3.0%5D.fasta.tar.gz
      - http://www.noncode.org/datadownload/NONCODEv6_human.fa.gz
      - http://www.noncode.org/datadownload/NONCODEv5_human.fa.gz
    select: ^NON|^(?!.*piRNA).*Homo sapiens
  trnas:
    url:
      - https://gtrnadb.ucsc.edu/genomes/eukaryota/Hsapi38/hg38-tRNAs.fa
      - https://gtrnadb.ucsc.edu/GtRNAdb2/genomes/eukaryota/Hsapi38/hg38-tRNAs.fa
      - https://raw.githubusercontent.com/Meffert-Lab/SCRAP/6a229525277d8d53ef388d3668ca6a2f59b0c704/fasta/GtRNAdb.fasta
    select: ^(?!(mmu|dme|cel|dre|xtr)_) # the last file has six species
  rrnas:
    url: https://raw.githubusercontent.com/FelixErnst/EpiTxDb.Hs.hg38/135951cd4723a6ac6b21b56b1445622d005e8dad/inst/extdata/rRNA_hg38.fasta
    mirror_path: human/rRNA_hg38.fasta
    checksum: sha256:af328f0ffc2ba2dbe73e24b276da42e577f5b2069ee2e567612967f94e11a695
  snornas:
    url: https://raw.githubusercontent.com/SoftLivingMatter/RNA-SPRITE-Becker-2025/c16a8ceb15640d55ce5054400bbeca61f91e548d/transcriptome_annotation/Homo_sapiens.GRCh38.snRNAsnoRNArRNAtRNA.nameedit.fa
    mirror_path: human/snRNA_snoRNA_rRNA_tRNA.fa
    checksum: sha256:d0e666539f09581252a5aece3d0d09273cbd53f6f2e960019a90931f00ba8c76
    select: gene_biotype:sno?RNA
  mirnas:
    url:
      - https://www.mirbase.org/download_version_files/21/high_conf_mature.fa
      - https://www.mirbase.org/download_version_files/21/mature.fa
    mirror_path: all_species/high_conf_mature.fa
    select: ^hsa-
  mirna_positions:
    url: https://www.mirbase.org/download_version_genome_files/21/hsa.gff3
  exons: https://ftp.ensembl.org/pub/release-116/gtf/homo_sapiens/Homo_sapiens.GRCh38.116.gtf.gz
