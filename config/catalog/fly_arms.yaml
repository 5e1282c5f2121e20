# Three whole chromosomes of dm6: 2L, 2R and 4. Sources without a url need a mirror.
fly_arms: &fly_arms
  published_as: fly
  model: fly
  assembly: dm6, chr2L, chr2R and chr4
  exon_lengths: [22, 35]
  sample_size: 1100
  centromere_ends: { chr2L: right, chr2R: left, chr3L: right, chr3R: left, chr4: left, chrX: right }
  genome:
    mirror_path: fly/dm6_chr2L_chr2R_chr4.fa.gz
    checksum: sha256:c4d87a846274a4f102605c4487226b91cc6c6ab3557c2594233f7d96c4134bc4
  repeats:
    mirror_path: fly/dm6.rmsk_lifted.bed.gz
    checksum: sha256:4c01a4551aaa1b7a34bb7471421ff5e505d5a10c78c4c9c7f79bb4ba594a1c77
  tracks: # The marks are modENCODE's, from S2 cells, on dm3.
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
    url: https://raw.githubusercontent.com/luolongqiang/piRNA-prediction/c72bc9e9f20a125d0c28a2b55731583628efb44a/EL/data/drosophila_posi_samples.fasta
    mirror_path: luo2016/drosophila_posi_samples.fasta
    checksum: sha256:ff14bd6e8ec6919db72f1c0cd6d99e00fa2038e6df5afb411002b107b7196882
  exons: &exons
    url: https://raw.githubusercontent.com/bowhan/piPipes/b3663cd9b1d5ec9e7919e71d1cd5d0a98287d1fd/common/dm6/UCSC.refSeq.exon.bed.gz
    mirror_path: fly/dm6.refseq_exons.bed.gz
    checksum: sha256:fd580233421535b7fe6e83d63cdd9768235acf1ceddb8f2d5b9f95679a8f8455
  ncrnas:
    <<: *exons
    select: ^NR_ # RefSeq's non-coding transcripts
  trnas:
    url: https://raw.githubusercontent.com/Danis102/seqpac/37bdb495c84b734b1c71e033d2a00950649ca233/inst/extdata/trna2/tRNA2.fa
    mirror_path: fly/dm6.tRNA.fa
    checksum: sha256:0dc620e61df366f27a593fb271297fa833725f8c5e63ea0584a930ad53f82b01
  mirnas:
    url: https://raw.githubusercontent.com/uoregon-postlethwait/prost-demo/ee94c89724a439e2fd2d3f6529ef490efc5ccc91/fa/mature_miRBase21.fa.gz
    mirror_path: all_species/mature_miRBase21.fa.gz
    checksum: sha256:3faa9de7aa156440af31b5795143a6b0d831f717feac05c413da984df93c75d9
    select: ^dme-
  hairpins:
    url: https://raw.githubusercontent.com/uoregon-postlethwait/prost-demo/ee94c89724a439e2fd2d3f6529ef490efc5ccc91/fa/hairpin_miRBase21.fa.gz
    mirror_path: all_species/hairpin_miRBase21.fa.gz
    checksum: sha256:2ce826439734d54bb518c5ea845ecc450b92b45de16a49798d485f5a5a1adf5e
    select: ^dme-
  rrnas:
    url: https://raw.githubusercontent.com/GReD-Clermont/sRNAPipe/b10ab97380b0f2f5850138b9ddc03cd6afae1a9d/test-data/dmel-all-rRNA-r6.03.fasta
    mirror_path: fly/dmel-all-rRNA-r6.03.fasta
    checksum: sha256:f75b38f70a529deae70ee3292052d7ee6dcefd5459bd7e06d0c4ed0d2bbbafd6
  snornas:
    url: https://raw.githubusercontent.com/GReD-Clermont/sRNAPipe/b10ab97380b0f2f5850138b9ddc03cd6afae1a9d/test-data/dmel-all-sn-snoRNA-r6.03.fasta
    mirror_path: fly/dmel-all-sn-snoRNA-r6.03.fasta
    checksum: sha256:63717751549c99360c1686a8001bdd007a27ae7407d7a727197d3b33ef7aba82

# The same, with rule-derived positives: an ovary library's 23-29 nt reads that match no known RNA.
fly_arms_ovary:
  <<: *fly_arms
  published_as: null
  pirnas: null
  ncrnas: null
  library:
    url: https://raw.githubusercontent.com/Danis102/seqpac/9ed29523bf5df98f02696bfcd526dc86370d1a21/inst/extdata/Index10_S1_merge_Ovaries_test1.fastq.gz
    mirror_path: fly/ovary.fastq.gz
    checksum: sha256:223a53872b49ea69f480864bd72415a7a4c3188b41f72a3f938cbee14b9fc890
  pirna_lengths: [23, 29]
  group_overlaps: true
