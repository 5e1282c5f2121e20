# One chromosome of mm9, with two large pachytene clusters. Sources without a url need a mirror.
mouse_chr17:
  published_as: mouse
  model: mouse
  assembly: mm9, chr17
  min_pairs: 100
  group_overlaps: true
  genome:
    mirror_path: mouse/mm9.chr17.fa.gz
    checksum: sha256:226e4cd85f36d4473894c0a05e6a2d52b0dbdf7de95e0874055defca294899ab
  repeats: # a BLAST search with RepBase's consensus sequences, which misses old copies
    mirror_path: mouse/mm9.chr17.blast_repeats.bed.gz
    checksum: sha256:5af671559187d1bd3098f950158c777530f528f1ca0aeb005a878c5651e37127
  centromere_ends: { chr17: left } # mm9's bands mark no centromere
  tracks: # The marks are ENCODE's, from MEL cells.
    H3K9me3:
      url: https://raw.githubusercontent.com/alexmir1/hse21_H3K9me3_ZDNA_mouse/db788e49ca8047278ec13fb1c81dd22e347527ce/data/H3K9me3_MEL.ENCFF175TIH.mm10.bed
      mirror_path: mouse/mm10.H3K9me3.MEL.ENCFF175TIH.bed
      checksum: sha256:4175e3653148c410729cbd595bbe50fa56521d657e252d3e381f64acb5939e1c
      chain: &mm10_to_mm9
        url: https://raw.githubusercontent.com/liguowang/CrossMap/35a2d320ad44ed205264c8e65d08f8393a67fff3/data/UCSC_chain/mm10ToMm9.over.chain.gz
        mirror_path: mouse/mm10ToMm9.over.chain.gz
        checksum: sha256:4c69dc674336e86ffdf16a47e1f924f41960f9ad05c54596662d1f6814bb62db
    H3K27me3:
      mirror_path: mouse/mm9.H3K27me3.MEL.ENCFF932OHQ.bed.gz
      checksum: sha256:a5cd6575d44f0bad07b55296289c26c2d5f5541f4e298df21278c0b15e2c9de3
    pirna_clusters: # the precursors of Li et al. 2013
      url: https://raw.githubusercontent.com/bowhan/piPipes/b3663cd9b1d5ec9e7919e71d1cd5d0a98287d1fd/common/mm9/mm9.piRNAcluster.bed.gz
      mirror_path: mouse/mm9.piRNA_genes.bed12.gz
      checksum: sha256:b653a01cd443e5ec3177601e9fa02bbbf80e42ad28090ea25c1aa54226222f49
  pirnas:
    url: https://raw.githubusercontent.com/ConYel/wind/287acc0e885ba707da832a215bacebeb8bdb0271/mouse_data/sncRNA_piRNBnk_RNACent_GRCm38_v34.fa.gz
    mirror_path: mouse/sncRNA_piRNBnk_RNACent_GRCm38_v34.fa.gz
    checksum: sha256:0c23707345a8c577cac97d5389eea1bb16995254d4c457910762a4ed62007b6a
    select: ^mmu_piR
  trnas:
    url: https://raw.githubusercontent.com/Meffert-Lab/SCRAP/6a229525277d8d53ef388d3668ca6a2f59b0c704/fasta/GtRNAdb.fasta
    mirror_path: all_species/GtRNAdb.fasta
    checksum: sha256:b9f5651075f3958887decc86461bfe98c82f1bef0b57ff3ba2fdfe83ae452c50
    select: ^mmu_
  mirnas:
    url: https://raw.githubusercontent.com/uoregon-postlethwait/prost-demo/ee94c89724a439e2fd2d3f6529ef490efc5ccc91/fa/mature_miRBase21.fa.gz
    mirror_path: all_species/mature_miRBase21.fa.gz
    checksum: sha256:3faa9de7aa156440af31b5795143a6b0d831f717feac05c413da984df93c75d9
    select: ^mmu-
  mirna_positions:
    url: https://raw.githubusercontent.com/SarkiesLab/sRNAMouseAbx/5d1a4e68be9a0023244bd68b16fb1047f1f003c9/mmu_mirs_2.gff3
    mirror_path: mouse/mm10.mmu.miRBase22.gff3
    checksum: sha256:5e015771c79c4f68e1828a3f4e952cddd2d63669850324a05f9b84dd326c87e1
    chain: *mm10_to_mm9
  exons:
    url: https://raw.githubusercontent.com/bowhan/piPipes/b3663cd9b1d5ec9e7919e71d1cd5d0a98287d1fd/common/mm9/UCSC.refSeq.Genes.bed12.gz
    mirror_path: mouse/mm9.refseq_genes.bed12.gz
    checksum: sha256:6746df3cf2215997045a1744cb84e5d4a927269de129167476d0596949f29ace
