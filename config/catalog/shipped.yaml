# The sources of the models that come with the package. Genomes give the exons' sequences.
shipped_human:
  pirna_lengths: [24, 32]
  false_call_limit: 0.09
  decoys:
    all_mirnas: &mirnas
      url: https://raw.githubusercontent.com/uoregon-postlethwait/prost-demo/ee94c89724a439e2fd2d3f6529ef490efc5ccc91/fa/mature_miRBase21.fa.gz
      mirror_path: all_species/mature_miRBase21.fa.gz
      checksum: sha256:3faa9de7aa156440af31b5795143a6b0d831f717feac05c413da984df93c75d9
    all_trnas: &trnas
      url: https://raw.githubusercontent.com/friedlanderlab/mirtrace/87a50b8813f2e663e2e3ce5cdf6ca73550317083/src/lib/inputs/tRNA_reference.fa
      mirror_path: all_species/tRNA_reference.fa
      checksum: sha256:38006cb22041cd098f541a8bb888e3eb7a167ce01de1a5362cf66697475093d8
    small_rrnas:
      url: https://raw.githubusercontent.com/Meffert-Lab/SCRAP/c2978fc8a34870c18f0b00ec3833984c5d15f35b/fasta/hsa_rRNA.fasta.gz
      mirror_path: human/hsa_rRNA.fasta.gz
      checksum: sha256:3a59ef77af791bbfb668a37edfb2cab8f226965e2e886371ae61d3b060fec4d9
  pirnas: &human_small_rnas
    url: https://raw.githubusercontent.com/ConYel/wind/287acc0e885ba707da832a215bacebeb8bdb0271/human_data/sncRNA_piRNBnk_RNACent_GRCh38_v34.fa.gz
    mirror_path: human/sncRNA_piRNBnk_RNACent_GRCh38_v34.fa.gz
    checksum: sha256:9ec2255872ad5dd5d9818be3a4b484bcc931306581ce01b2002b507ae4ec4d36
    select: ^hsa_piR
  positives:
    url: https://raw.githubusercontent.com/luolongqiang/piRNA-prediction/c72bc9e9f20a125d0c28a2b55731583628efb44a/EL/data/human_posi_samples.fasta
    mirror_path: luo2016/human_posi_samples.fasta
    checksum: sha256:65a15669d5175bd54610e38dd513019a25c7e4f3c6032d6fd8619db0e820b120
  snornas:
    <<: *human_small_rnas
    select: &long_rnas '^URS.*_([6-9]\d|\d{3})_[+-]$' # genes of 60 nt or more
  mirnas: { <<: *mirnas, select: ^hsa- }
  hairpins: &hairpins
    url: https://raw.githubusercontent.com/uoregon-postlethwait/prost-demo/ee94c89724a439e2fd2d3f6529ef490efc5ccc91/fa/hairpin_miRBase21.fa.gz
    mirror_path: all_species/hairpin_miRBase21.fa.gz
    checksum: sha256:2ce826439734d54bb518c5ea845ecc450b92b45de16a49798d485f5a5a1adf5e
    select: ^hsa-
  trnas: { <<: *trnas, select: ^Homo_sapiens }
  rrnas:
    url: https://raw.githubusercontent.com/FelixErnst/EpiTxDb.Hs.hg38/135951cd4723a6ac6b21b56b1445622d005e8dad/inst/extdata/rRNA_hg38.fasta
    mirror_path: human/rRNA_hg38.fasta
    checksum: sha256:af328f0ffc2ba2dbe73e24b276da42e577f5b2069ee2e567612967f94e11a695
  genome: &chr21
    mirror_path: human/hg19.chr21.fa.gz
    checksum: sha256:e948f0dbba7ba0fd11251bb664285536bbef76d5f88bf4380df1031c2bfabd63
  mrnas: &human_mrnas
    url: https://raw.githubusercontent.com/bowhan/piPipes/b3663cd9b1d5ec9e7919e71d1cd5d0a98287d1fd/common/hg19/UCSC.refSeq.Genes.bed12.gz
    mirror_path: human/hg19.refseq_genes.bed12.gz
    checksum: sha256:849e4188ce474278414a412081276a52063f576b45ee35d808cbcdae19a76c2c
    select: ^NM_

shipped_mouse:
  pirna_lengths: [24, 32]
  false_call_limit: 0.07
  decoys: &all_species { all_mirnas: *mirnas, all_trnas: *trnas }
  pirnas: &mouse_small_rnas
    url: https://raw.githubusercontent.com/ConYel/wind/287acc0e885ba707da832a215bacebeb8bdb0271/mouse_data/sncRNA_piRNBnk_RNACent_GRCm38_v34.fa.gz
    mirror_path: mouse/sncRNA_piRNBnk_RNACent_GRCm38_v34.fa.gz
    checksum: sha256:0c23707345a8c577cac97d5389eea1bb16995254d4c457910762a4ed62007b6a
    select: ^mmu_piR
  positives:
    url: https://raw.githubusercontent.com/luolongqiang/piRNA-prediction/c72bc9e9f20a125d0c28a2b55731583628efb44a/EL/data/mouse_posi_samples.fasta
    mirror_path: luo2016/mouse_posi_samples.fasta
    checksum: sha256:76bec9d5af66c01f65bc7487e94819f09759f9f6a7e28ffc6dfd4f2cfd36a315
  snornas: { <<: *mouse_small_rnas, select: *long_rnas }
  mirnas: { <<: *mirnas, select: ^mmu- }
  hairpins: { <<: *hairpins, select: ^mmu- }
  trnas: { <<: *trnas, select: ^Mus_musculus }
  rrnas:
    url: https://raw.githubusercontent.com/Meffert-Lab/SCRAP/4927a8bc44accf05a7c5d14b9cd960a53ccfd489/test_filter/mouse_rRNA.fasta
    mirror_path: mouse/mouse_rRNA.fasta
    checksum: sha256:f80fd7c84cecf731b923a04e18b9d8d5199f7893f52f60f7270c73353bb7133a
  genome: *chr21 # human mRNAs stand in for the mouse's
  mrnas: *human_mrnas

shipped_fly:
  pirna_lengths: [23, 29]
  false_call_limit: 0.03
  decoys: *all_species
  positives:
    url: https://raw.githubusercontent.com/luolongqiang/piRNA-prediction/c72bc9e9f20a125d0c28a2b55731583628efb44a/EL/data/drosophila_posi_samples.fasta
    mirror_path: luo2016/drosophila_posi_samples.fasta
    checksum: sha256:ff14bd6e8ec6919db72f1c0cd6d99e00fa2038e6df5afb411002b107b7196882
  library:
    url: https://raw.githubusercontent.com/Danis102/seqpac/9ed29523bf5df98f02696bfcd526dc86370d1a21/inst/extdata/Index10_S1_merge_Ovaries_test1.fastq.gz
    mirror_path: fly/ovary.fastq.gz
    checksum: sha256:223a53872b49ea69f480864bd72415a7a4c3188b41f72a3f938cbee14b9fc890
  test_libraries:
    sperm:
      url: https://raw.githubusercontent.com/Danis102/seqpac/9ed29523bf5df98f02696bfcd526dc86370d1a21/inst/extdata/Index11_S5_merge_Sperm_test1.fastq.gz
      mirror_path: fly/sperm.fastq.gz
      checksum: sha256:04fa55791494a245a7a6534ad4ecf7499aa81f609def68430beaf320b429418a
  mirnas: { <<: *mirnas, select: ^dme- }
  hairpins: { <<: *hairpins, select: ^dme- }
  trnas:
    url: https://raw.githubusercontent.com/Danis102/seqpac/37bdb495c84b734b1c71e033d2a00950649ca233/inst/extdata/trna2/tRNA2.fa
    mirror_path: fly/dm6.tRNA.fa
    checksum: sha256:0dc620e61df366f27a593fb271297fa833725f8c5e63ea0584a930ad53f82b01
  rrnas:
    url: https://raw.githubusercontent.com/GReD-Clermont/sRNAPipe/b10ab97380b0f2f5850138b9ddc03cd6afae1a9d/test-data/dmel-all-rRNA-r6.03.fasta
    mirror_path: fly/dmel-all-rRNA-r6.03.fasta
    checksum: sha256:f75b38f70a529deae70ee3292052d7ee6dcefd5459bd7e06d0c4ed0d2bbbafd6
  snornas:
    url: https://raw.githubusercontent.com/GReD-Clermont/sRNAPipe/b10ab97380b0f2f5850138b9ddc03cd6afae1a9d/test-data/dmel-all-sn-snoRNA-r6.03.fasta
    mirror_path: fly/dmel-all-sn-snoRNA-r6.03.fasta
    checksum: sha256:63717751549c99360c1686a8001bdd007a27ae7407d7a727197d3b33ef7aba82
  repeat_library:
    url: https://raw.githubusercontent.com/bergmanlab/drosophila-transposons/9b28cdbe9d2b3ef895df37f8495b33104677e516/current/D_mel_transposon_sequence_set.fa
    mirror_path: fly/D_mel_transposon_sequence_set.fa
    checksum: sha256:8f06ef5d5010f9caa08938d4b62e8d8f11cdba821765e274c9c13df68c88612d
  genome:
    mirror_path: fly/dm6_chr2L_chr2R_chr4.fa.gz
    checksum: sha256:c4d87a846274a4f102605c4487226b91cc6c6ab3557c2594233f7d96c4134bc4
  mrnas:
    url: https://raw.githubusercontent.com/bowhan/piPipes/b3663cd9b1d5ec9e7919e71d1cd5d0a98287d1fd/common/dm6/UCSC.refSeq.exon.bed.gz
    mirror_path: fly/dm6.refseq_exons.bed.gz
    checksum: sha256:fd580233421535b7fe6e83d63cdd9768235acf1ceddb8f2d5b9f95679a8f8455
    select: ^NM_
