mouse:
  published_as: mouse
  model: mouse

  # The sets of Luo et al. 2016 with their SeqMap hits, and the negatives of Li et al. 2016.
  positives:
    url: https://raw.githubusercontent.com/luolongqiang/piRNA-prediction/c72bc9e9f20a125d0c28a2b55731583628efb44a/EL/data/mouse_posi_samples.fasta
    size_mb: 0.55
    mirror_path: luo2016/mouse_posi_samples.fasta
    checksum: sha256:76bec9d5af66c01f65bc7487e94819f09759f9f6a7e28ffc6dfd4f2cfd36a315
  negatives:
    url: https://raw.githubusercontent.com/luolongqiang/piRNA-prediction/c72bc9e9f20a125d0c28a2b55731583628efb44a/EL/data/mouse_nega_samples.fasta
    mirror_path: luo2016/mouse_nega_samples.fasta
    checksum: sha256:4e78edd3d9f0ef530d29e1115af52a3ff83460b89851d0f147fbb30120d2eaa6
  positive_hits:
    url: https://raw.githubusercontent.com/luolongqiang/piRNA-prediction/c72bc9e9f20a125d0c28a2b55731583628efb44a/EL/models/LssteExperiment/AdditionalDatasets/mouse_posi_seqmap_out
    mirror_path: luo2016/mouse_posi_seqmap_out
    checksum: sha256:8937722dc041bfbfaac9bbcebe6e5525ecac36dfea0484cd6917f032ff386e5c
  negative_hits:
    url: https://raw.githubusercontent.com/luolongqiang/piRNA-prediction/c72bc9e9f20a125d0c28a2b55731583628efb44a/EL/models/LssteExperiment/AdditionalDatasets/mouse_nega_seqmap_out
    mirror_path: luo2016/mouse_nega_seqmap_out
    checksum: sha256:2435944e7322985484d0a516a1a42d7278f3a1a19c409bf1e5c3300345a8131d
  imbalanced_negatives:
    url: https://raw.githubusercontent.com/zw9977129/piRNAPredictor/99e2dc84ac558167782e67ee323226dd47ba1f0b/Datasets/Imbalanced%20Datasets/Mouse_nega_samples.txt
    mirror_path: li2016/Mouse_nega_samples.txt
    checksum: sha256:e3b0684439a9df72d5d5ef2e2dc2dc7e1c1bf7d7056896c79018d0081d621b47

  # Raw sources, for both papers' constructions. docs/sources.md says which are unconfirmed.
  assembly: mm10
  shards: 64
  genome:
    url: https://hgdownload.soe.ucsc.edu/goldenPath/mm10/bigZips/mm10.fa.gz
    size_mb: 830
    checksum: md5:db005b65828db31735f384e4c5787be5
  repeats:
    url: https://hgdownload.soe.ucsc.edu/goldenPath/mm10/database/rmsk.txt.gz
    size_mb: 150
  gaps: https://hgdownload.soe.ucsc.edu/goldenPath/mm10/database/gap.txt.gz
  tracks: # ENCODE, embryonic stem cells
    H3K9me3:
      url: https://hgdownload.soe.ucsc.edu/goldenPath/mm9/encodeDCC/wgEncodeLicrHistone/wgEncodeLicrHistoneEsb4H3k09me3ME0C57bl6StdPk.broadPeak.gz
      chain: https://hgdownload.soe.ucsc.edu/goldenPath/mm9/liftOver/mm9ToMm10.over.chain.gz
    H3K27me3:
      url: https://hgdownload.soe.ucsc.edu/goldenPath/mm9/encodeDCC/wgEncodeLicrHistone/wgEncodeLicrHistoneEsb4H3k27me3ME0C57bl6StdPk.broadPeak.gz
      chain: https://hgdownload.soe.ucsc.edu/goldenPath/mm9/liftOver/mm9ToMm10.over.chain.gz
    pirna_clusters: # the precursors of Li et al. 2013
      url: https://raw.githubusercontent.com/bowhan/piPipes/b3663cd9b1d5ec9e7919e71d1cd5d0a98287d1fd/common/mm9/mm9.piRNAcluster.bed.gz
      mirror_path: mouse/mm9.piRNA_genes.bed12.gz
      checksum: sha256:b653a01cd443e5ec3177601e9fa02bbbf80e42ad28090ea25c1aa54226222f49
      chain: https://hgdownload.soe.ucsc.edu/goldenPath/mm9/liftOver/mm9ToMm10.over.chain.gz
  pirnas:
    - http://bigdata.ibp.ac.cn/piRBase/download/v3.0/fasta/mmu.gold.fa.gz
    - http://pirnabank.ibab.ac.in/downloads/all/mouse_all.zip
  luo_pirnas:
    url:
      - http://www.noncode.org/datadownload/ncrna_NONCODE%5Bv3.0%5D.fasta.tar.gz
      - http://bigdata.ibp.ac.cn/piRBase/download/v3.0/fasta/mmu.gold.fa.gz
    select: ^piR-mmu|piRNA.*Mus musculus
  ncrnas: # releases after v3 hold one species' lncRNAs, whose names start with NON
    url:
      - http://www.noncode.org/datadownload/ncrna_NONCODE%5Bv3.0%5D.fasta.tar.gz
      - http://www.noncode.org/datadownload/NONCODEv6_mouse.fa.gz
      - http://www.noncode.org/datadownload/NONCODEv5_mouse.fa.gz
    select: ^NON|^(?!.*piRNA).*Mus musculus
  trnas:
    url:
      - https://gtrnadb.ucsc.edu/genomes/eukaryota/Mmusc10/mm10-tRNAs.fa
      - https://gtrnadb.ucsc.edu/GtRNAdb2/genomes/eukaryota/Mmusc10/mm10-tRNAs.fa
      - https://raw.githubusercontent.com/Meffert-Lab/SCRAP/6a229525277d8d53ef388d3668ca6a2f59b0c704/fasta/GtRNAdb.fasta
    select: ^(?!(hsa|dme|cel|dre|xtr)_) # the last file has six species
  rrnas:
    url: https://raw.githubusercontent.com/Meffert-Lab/SCRAP/4927a8bc44accf05a7c5d14b9cd960a53ccfd489/test_filter/mouse_rRNA.fasta
    mirror_path: mouse/mouse_rRNA.fasta
    checksum: sha256:f80fd7c84cecf731b923a04e18b9d8d5199f7893f52f60f7270c73353bb7133a
  snornas: # RNAcentral's small-RNA genes of 60 nt or more
    url: https://raw.githubusercontent.com/ConYel/wind/287acc0e885ba707da832a215bacebeb8bdb0271/mouse_data/sncRNA_piRNBnk_RNACent_GRCm38_v34.fa.gz
    mirror_path: mouse/sncRNA_piRNBnk_RNACent_GRCm38_v34.fa.gz
    checksum: sha256:0c23707345a8c577cac97d5389eea1bb16995254d4c457910762a4ed62007b6a
    select: '^URS.*_([6-9]\d|\d{3})_[+-]$'
  mirnas:
    url:
      - https://www.mirbase.org/download_version_files/21/high_conf_mature.fa
      - https://www.mirbase.org/download_version_files/21/mature.fa
    mirror_path: all_species/high_conf_mature.fa
    select: ^mmu-
  mirna_positions:
    url: https://www.mirbase.org/download_version_genome_files/21/mmu.gff3
  exons: https://ftp.ensembl.org/pub/release-102/gtf/mus_musculus/Mus_musculus.GRCm38.102.gtf.gz
