# One chromosome of hg19. It has so few negatives that it only proves the path.
human_chr21: &human_chr21
  assembly: hg19, chr21
  model: human
  min_pairs: 30
  genome: &chr21
    mirror_path: human/hg19.chr21.fa.gz
    checksum: sha256:e948f0dbba7ba0fd11251bb664285536bbef76d5f88bf4380df1031c2bfabd63
  repeats: &chr21_repeats
    url: https://raw.githubusercontent.com/bodegalab/irescue/7bfdcfd7f13d701a7119d546eb7ad76bd23ca33f/tests/data/rmsk.out.gz
    mirror_path: human/hg38.chr21_chr22.rmsk.out.gz
    checksum: sha256:0d439f921a6838d1b8661982ba73abe36e82d1362fed12867b715bd756d9dd0c
    chain: &hg38_to_hg19
      mirror_path: human/hg38ToHg19.over.chain.gz
      checksum: sha256:6942a3d3d6c2423125340e039cff614541653bca8c0b7901773b059fd1b289ef
  centromeres:
    mirror_path: human/hg19.cytoBand.txt.gz
    checksum: sha256:dd42f62e10c34ac2bfaf8aab5956de2527f8be736a246bf9ee7ee853bde21e62
  tracks:
    H3K9me3:
      mirror_path: human/hg19.H3K9me3.bed.gz
      checksum: sha256:5bf0b5aee9a664b71dbd08f0f78ad88bef4cbbd0fb7196db510f1f776dbf8a24
    H3K27me3:
      mirror_path: human/hg19.H3K27me3.bed.gz
      checksum: sha256:2ac915d78f4ee4bf2e03b201fcd983dc1458b1d2177444ac17068ef5970d617c
    pirna_clusters: # as piPipes lists them
      url: https://raw.githubusercontent.com/bowhan/piPipes/b3663cd9b1d5ec9e7919e71d1cd5d0a98287d1fd/common/hg19/hg19.piRNAcluster.bed.gz
      mirror_path: human/hg19.piRNA_clusters.bed.gz
      checksum: sha256:267b5e4e2972ff885f7a21a946300531cc5c522cd8f6a65979b82ab14a78b237
  pirnas:
    url: https://raw.githubusercontent.com/ConYel/wind/287acc0e885ba707da832a215bacebeb8bdb0271/human_data/sncRNA_piRNBnk_RNACent_GRCh38_v34.fa.gz
    mirror_path: human/sncRNA_piRNBnk_RNACent_GRCh38_v34.fa.gz
    checksum: sha256:9ec2255872ad5dd5d9818be3a4b484bcc931306581ce01b2002b507ae4ec4d36
    select: ^hsa_piR
  trnas:
    url: https://raw.githubusercontent.com/friedlanderlab/mirtrace/87a50b8813f2e663e2e3ce5cdf6ca73550317083/src/lib/inputs/tRNA_reference.fa
    mirror_path: all_species/tRNA_reference.fa
    checksum: sha256:38006cb22041cd098f541a8bb888e3eb7a167ce01de1a5362cf66697475093d8
    select: ^Homo_sapiens
  mirnas:
    url: https://raw.githubusercontent.com/uoregon-postlethwait/prost-demo/ee94c89724a439e2fd2d3f6529ef490efc5ccc91/fa/mature_miRBase21.fa.gz
    mirror_path: all_species/mature_miRBase21.fa.gz
    checksum: sha256:3faa9de7aa156440af31b5795143a6b0d831f717feac05c413da984df93c75d9
    select: ^hsa-
  mirna_positions:
    mirror_path: human/hsa.miRBase22.gff3.gz
    checksum: sha256:e6ec752c24eb036a208d32022d77b70379d0c86e2c72e5982e3855f38c42c3f4
    chain: *hg38_to_hg19
  exons:
    url: https://raw.githubusercontent.com/bowhan/piPipes/b3663cd9b1d5ec9e7919e71d1cd5d0a98287d1fd/common/hg19/UCSC.refSeq.Genes.bed12.gz
    mirror_path: human/hg19.refseq_genes.bed12.gz
    checksum: sha256:849e4188ce474278414a412081276a52063f576b45ee35d808cbcdae19a76c2c

# Two chromosomes, which have enough negatives for a test.
human_parts:
  <<: *human_chr21
  published_as: human
  assembly: hg19, chr20 and chr21
  min_pairs: 100
  group_overlaps: true
  genome:
    parts:
      - mirror_path: human/hg19.chr20.fa.gz
        checksum: sha256:b1bf014b95550d16fe0a21b502aa8f5d397ec87bcb999b830c9a030861ca5365
      - *chr21
  repeats: # chr20's are from a BLAST search with RepBase's consensus sequences, which misses old copies.
    parts:
      - mirror_path: human/hg19.chr20.blast_repeats.bed.gz
        checksum: sha256:1da1eea275049c3932e9aa7104da092432bcad738924af706d181b5e4362ea73
      - *chr21_repeats
  trnas:
    url: https://raw.githubusercontent.com/Meffert-Lab/SCRAP/6a229525277d8d53ef388d3668ca6a2f59b0c704/fasta/GtRNAdb.fasta
    mirror_path: all_species/GtRNAdb.fasta
    checksum: sha256:b9f5651075f3958887decc86461bfe98c82f1bef0b57ff3ba2fdfe83ae452c50
    select: ^hsa_
