# The sources of the models that come with the package. Genomes give the exons' sequences.
# The known RNAs of all these entries together make the package's tables of known RNAs.
shipped_animals:
  mirnas: &mirbase
    credit: miRBase 21
    url: https://raw.githubusercontent.com/uoregon-postlethwait/prost-demo/ee94c89724a439e2fd2d3f6529ef490efc5ccc91/fa/mature_miRBase21.fa.gz
    mirror_path: all_species/mature_miRBase21.fa.gz
    checksum: sha256:3faa9de7aa156440af31b5795143a6b0d831f717feac05c413da984df93c75d9
  hairpins:
    credit: MirGeneDB
    url: https://raw.githubusercontent.com/raul-omics-ai/small-RNA-seq/0ae24107fe93ea6a1a8468f31a4a54a682a6e85e/02_DataBases/ALL-pre.fa
    mirror_path: all_species/MirGeneDB_precursors.fa
    checksum: sha256:ad60987c208a93bf32aa7477a49c57b2aa36bc748a86905299dba48a912d419a
  trnas:
    credit: tRNAdb and mitotRNAdb, as gathered by miRTrace
    url: https://raw.githubusercontent.com/friedlanderlab/mirtrace/87a50b8813f2e663e2e3ce5cdf6ca73550317083/src/lib/inputs/tRNA_reference.fa
    mirror_path: all_species/tRNA_reference.fa
    checksum: sha256:38006cb22041cd098f541a8bb888e3eb7a167ce01de1a5362cf66697475093d8

shipped_model_organisms:
  trnas: &gtrnadb
    credit: GtRNAdb, as gathered by SCRAP
    url: https://raw.githubusercontent.com/Meffert-Lab/SCRAP/6a229525277d8d53ef388d3668ca6a2f59b0c704/fasta/GtRNAdb.fasta
    mirror_path: all_species/GtRNAdb.fasta
    checksum: sha256:b9f5651075f3958887decc86461bfe98c82f1bef0b57ff3ba2fdfe83ae452c50
  rrnas:
    credit: RNAcentral, as gathered by SCRAP
    url: https://raw.githubusercontent.com/Meffert-Lab/SCRAP/67258ece99827a72e3b654845de7d4e16ad75133/fasta/rRNA.fasta
    mirror_path: all_species/SCRAP_rRNA.fasta
    checksum: sha256:18c989b6f455ed415c8f33f0111803fba8ac60e85855900230395fc91b435c29

shipped_human:
  title: Human (Homo sapiens)
  false_call_limit: 0.09
  pirnas:
    credit: piRNABank, as gathered by WIND
    url: https://raw.githubusercontent.com/ConYel/wind/287acc0e885ba707da832a215bacebeb8bdb0271/human_data/sncRNA_piRNBnk_RNACent_GRCh38_v34.fa.gz
    mirror_path: human/sncRNA_piRNBnk_RNACent_GRCh38_v34.fa.gz
    checksum: sha256:9ec2255872ad5dd5d9818be3a4b484bcc931306581ce01b2002b507ae4ec4d36
    select: ^hsa_piR
  positives:
    credit: Luo et al. 2016
    url: https://raw.githubusercontent.com/luolongqiang/piRNA-prediction/c72bc9e9f20a125d0c28a2b55731583628efb44a/EL/data/human_posi_samples.fasta
    mirror_path: luo2016/human_posi_samples.fasta
    checksum: sha256:65a15669d5175bd54610e38dd513019a25c7e4f3c6032d6fd8619db0e820b120
  mirnas:
    <<: *mirbase
    select: ^hsa-
  trnas:
    <<: *gtrnadb
    select: ^hsa_
  snornas: &ensembl_human
    credit: Ensembl's human snRNAs and snoRNAs
    url: https://raw.githubusercontent.com/SoftLivingMatter/RNA-SPRITE-Becker-2025/c16a8ceb15640d55ce5054400bbeca61f91e548d/transcriptome_annotation/Homo_sapiens.GRCh38.snRNAsnoRNArRNAtRNA.nameedit.fa
    mirror_path: human/snRNA_snoRNA_rRNA_tRNA.fa
    checksum: sha256:d0e666539f09581252a5aece3d0d09273cbd53f6f2e960019a90931f00ba8c76
    select: gene_biotype:sno?RNA
  rrnas:
    <<: *ensembl_human
    select: ^ENST_\w*rRNA
    credit: The parts of the 45S rRNA, and 5S rRNA, as gathered by Becker et al. 2025
  genome:
    mirror_path: human/hg19.chr21.fa.gz
    checksum: sha256:e948f0dbba7ba0fd11251bb664285536bbef76d5f88bf4380df1031c2bfabd63
  mrnas:
    credit: RefSeq exons on hg19 chr21
    url: https://raw.githubusercontent.com/bowhan/piPipes/b3663cd9b1d5ec9e7919e71d1cd5d0a98287d1fd/common/hg19/UCSC.refSeq.Genes.bed12.gz
    mirror_path: human/hg19.refseq_genes.bed12.gz
    checksum: sha256:849e4188ce474278414a412081276a52063f576b45ee35d808cbcdae19a76c2c
    select: ^NM_
  test_libraries:
    cell_lines:
      credit: Cell lines, which have no piRNAs (MINTmap's example reads)
      url: https://raw.githubusercontent.com/TJU-CMC-Org/MINTmap/2b0a3bea274a0578518e53bc512b7779933e59d1/ExampleRun/exampleInput.fastq.gz
      mirror_path: libraries/human_cell_lines.fastq.gz
      checksum: sha256:b877a7d5038b45c8d1fe45081974d269080efcb6e728742df8a647ba24003b86
    transposon_pieces:
      credit: Pieces of other ncRNAs that match a transposon (the negatives of Luo et al. 2016)
      url: https://raw.githubusercontent.com/luolongqiang/piRNA-prediction/c72bc9e9f20a125d0c28a2b55731583628efb44a/EL/data/human_nega_samples.fasta
      mirror_path: luo2016/human_nega_samples.fasta
      checksum: sha256:0f737eeb5c91f5440c249718dc1a43cb84290b73d5c4c0a5f7e20c835fc65657

shipped_mouse:
  title: Mouse (Mus musculus)
  false_call_limit: 0.07
  pirnas:
    credit: piRNABank, as gathered by WIND
    url: https://raw.githubusercontent.com/ConYel/wind/287acc0e885ba707da832a215bacebeb8bdb0271/mouse_data/sncRNA_piRNBnk_RNACent_GRCm38_v34.fa.gz
    mirror_path: mouse/sncRNA_piRNBnk_RNACent_GRCm38_v34.fa.gz
    checksum: sha256:0c23707345a8c577cac97d5389eea1bb16995254d4c457910762a4ed62007b6a
    select: ^mmu_piR
  positives:
    credit: Luo et al. 2016
    url: https://raw.githubusercontent.com/luolongqiang/piRNA-prediction/c72bc9e9f20a125d0c28a2b55731583628efb44a/EL/data/mouse_posi_samples.fasta
    mirror_path: luo2016/mouse_posi_samples.fasta
    checksum: sha256:76bec9d5af66c01f65bc7487e94819f09759f9f6a7e28ffc6dfd4f2cfd36a315
  mirnas:
    <<: *mirbase
    select: ^mmu-
  trnas:
    <<: *gtrnadb
    select: ^mmu_
  snornas: *ensembl_human
  rrnas:
    credit: RNAcentral, as gathered by SCRAP
    url: https://raw.githubusercontent.com/Meffert-Lab/SCRAP/4927a8bc44accf05a7c5d14b9cd960a53ccfd489/test_filter/mouse_rRNA.fasta
    mirror_path: mouse/mouse_rRNA.fasta
    checksum: sha256:f80fd7c84cecf731b923a04e18b9d8d5199f7893f52f60f7270c73353bb7133a
  genome:
    mirror_path: mouse/mm9.chr17.fa.gz
    checksum: sha256:226e4cd85f36d4473894c0a05e6a2d52b0dbdf7de95e0874055defca294899ab
  mrnas:
    credit: RefSeq exons on mm9 chr17
    url: https://raw.githubusercontent.com/bowhan/piPipes/b3663cd9b1d5ec9e7919e71d1cd5d0a98287d1fd/common/mm9/UCSC.refSeq.Genes.bed12.gz
    mirror_path: mouse/mm9.refseq_genes.bed12.gz
    checksum: sha256:6746df3cf2215997045a1744cb84e5d4a927269de129167476d0596949f29ace
    select: ^NM_
  test_libraries:
    testis:
      credit: Adult testis, nearly all piRNAs (Fu et al. 2018)
      mirror_path: libraries/mouse_testis.fa.gz
      checksum: sha256:f1e62290c38e474dca432ceca3dc942bf02379693c0f38a1718164a4c1baa938
    day_7:
      credit: The piRNA fraction of a 7-day-old mouse (the ssviz authors)
      url: https://raw.githubusercontent.com/dianalow/ssviz/2eda9b50373554001938ed7cd6584bb1f81922a0/inst/extdata/ctrl.bam
      mirror_path: libraries/mouse_day7.bam
      checksum: sha256:6c2f58ab3d762dfb9691567ed84b426aebea2c920ae2731a2cb224f57c3ef488
    footprints:
      credit: Ribosome footprints, which are no piRNAs (Galaxy's mQC example)
      url: https://raw.githubusercontent.com/bgruening/galaxytools/7caf8e53d45584e574c29a42ba4500998b2078fe/tools/rna_tools/mqc/test-data/test_data_mESC.sam
      mirror_path: libraries/mouse_ribosome_footprints.sam
      checksum: sha256:708ac8f98f7f611ba78c6ae5258e185f09fdc536f959ad8a17495365d06d35f1
    transposon_pieces:
      credit: Pieces of other ncRNAs that match a transposon (the negatives of Luo et al. 2016)
      url: https://raw.githubusercontent.com/luolongqiang/piRNA-prediction/c72bc9e9f20a125d0c28a2b55731583628efb44a/EL/data/mouse_nega_samples.fasta
      mirror_path: luo2016/mouse_nega_samples.fasta
      checksum: sha256:4e78edd3d9f0ef530d29e1115af52a3ff83460b89851d0f147fbb30120d2eaa6

shipped_fly:
  title: Fruit fly (Drosophila melanogaster)
  positives:
    credit: Luo et al. 2016
    url: https://raw.githubusercontent.com/luolongqiang/piRNA-prediction/c72bc9e9f20a125d0c28a2b55731583628efb44a/EL/data/drosophila_posi_samples.fasta
    mirror_path: luo2016/drosophila_posi_samples.fasta
    checksum: sha256:ff14bd6e8ec6919db72f1c0cd6d99e00fa2038e6df5afb411002b107b7196882
  library:
    credit: One early embryo (the Seqpac authors' stage 1, batch 1)
    url: https://raw.githubusercontent.com/Danis102/seqpac/7efd23647ed3d9332b903c94bfc6931b2df312ab/inst/extdata/Stage1_Batch1_Inx3_S3.fastq.gz
    mirror_path: studies/fly_embryos/stage1_batch1.fastq.gz
    checksum: sha256:c644c72e55e18676d4853b0f7f8d8b0fc0df827835d718b05a03d2d044e38245
  mirnas:
    <<: *mirbase
    select: ^dme-
  trnas:
    <<: *gtrnadb
    select: ^dme_
  rrnas:
    credit: FlyBase r6.03
    url: https://raw.githubusercontent.com/GReD-Clermont/sRNAPipe/b10ab97380b0f2f5850138b9ddc03cd6afae1a9d/test-data/dmel-all-rRNA-r6.03.fasta
    mirror_path: fly/dmel-all-rRNA-r6.03.fasta
    checksum: sha256:f75b38f70a529deae70ee3292052d7ee6dcefd5459bd7e06d0c4ed0d2bbbafd6
  snornas:
    credit: FlyBase r6.03
    url: https://raw.githubusercontent.com/GReD-Clermont/sRNAPipe/b10ab97380b0f2f5850138b9ddc03cd6afae1a9d/test-data/dmel-all-sn-snoRNA-r6.03.fasta
    mirror_path: fly/dmel-all-sn-snoRNA-r6.03.fasta
    checksum: sha256:63717751549c99360c1686a8001bdd007a27ae7407d7a727197d3b33ef7aba82
  repeat_library:
    credit: The Bergman lab's transposon library v10.2
    url: https://raw.githubusercontent.com/bergmanlab/drosophila-transposons/9b28cdbe9d2b3ef895df37f8495b33104677e516/current/D_mel_transposon_sequence_set.fa
    mirror_path: fly/D_mel_transposon_sequence_set.fa
    checksum: sha256:8f06ef5d5010f9caa08938d4b62e8d8f11cdba821765e274c9c13df68c88612d
  genome:
    mirror_path: fly/dm6_chr2L_chr2R_chr4.fa.gz
    checksum: sha256:c4d87a846274a4f102605c4487226b91cc6c6ab3557c2594233f7d96c4134bc4
  mrnas:
    credit: RefSeq exons on dm6 chr2L, chr2R and chr4
    url: https://raw.githubusercontent.com/bowhan/piPipes/b3663cd9b1d5ec9e7919e71d1cd5d0a98287d1fd/common/dm6/UCSC.refSeq.exon.bed.gz
    mirror_path: fly/dm6.refseq_exons.bed.gz
    checksum: sha256:fd580233421535b7fe6e83d63cdd9768235acf1ceddb8f2d5b9f95679a8f8455
    select: ^NM_
  test_libraries:
    ovary:
      credit: Ovary, rich in piRNAs (the Seqpac authors)
      url: https://raw.githubusercontent.com/Danis102/seqpac/9ed29523bf5df98f02696bfcd526dc86370d1a21/inst/extdata/Index10_S1_merge_Ovaries_test1.fastq.gz
      mirror_path: fly/ovary.fastq.gz
      checksum: sha256:223a53872b49ea69f480864bd72415a7a4c3188b41f72a3f938cbee14b9fc890
    flamenco:
      credit: Reads from the flamenco cluster, piRNAs and siRNAs (MiSiPi's example)
      url: https://raw.githubusercontent.com/stupornova33/MiSiPi.RNA/9f964c28e92f23dd04ddeb0160f85a146133b7d9/inst/extdata/dmel_flamenco_part.bam
      mirror_path: libraries/fly_flamenco.bam
      checksum: sha256:8febb87e986be7dab4ed6c32f06023fcff12ad9814de0a93b4d7788779a1fb02
    sperm:
      credit: Sperm, with almost no piRNAs (the Seqpac authors)
      url: https://raw.githubusercontent.com/Danis102/seqpac/9ed29523bf5df98f02696bfcd526dc86370d1a21/inst/extdata/Index11_S5_merge_Sperm_test1.fastq.gz
      mirror_path: fly/sperm.fastq.gz
      checksum: sha256:04fa55791494a245a7a6534ad4ecf7499aa81f609def68430beaf320b429418a
    ago2:
      credit: An Ago2 pull-down from S2 cells, which is siRNA (ARTbio's example)
      url: https://raw.githubusercontent.com/ARTbio/tools-artbio/dffe81ffb54db07a2aa8c498fa20767cad6b6f60/deprecated/mismatch_frequencies/test-data/3mismatches_ago2ip_s2.bam
      mirror_path: libraries/fly_ago2_s2.bam
      checksum: sha256:1a5358d5b4f85a71289e26633c3143b3ffc3fb9a56f04d00d7c3209c5214abf4

shipped_worm:
  title: Worm (Caenorhabditis elegans)
  listed: true
  pirnas:
    credit: The 21U-RNAs of WormBase WS275
    url: https://raw.githubusercontent.com/lu1215/MutaCLASH/eb7b7ea2a587755e49a1dfb9126f7f4910ad5223/data/reference/piRNA_WS275.fa
    mirror_path: worm/piRNA_WS275.fa
    checksum: sha256:f5b47eb35091c4de2f6432693ebbbaa5c0245440c615f1c2adabd2a9e0fdbf91
  snornas:
    credit: Ensembl, WBcel235
    url: https://raw.githubusercontent.com/fansalon/TEspeX/082eff14517244eb2106f949a08dfed697a6f654/example/Caenorhabditis_elegans.WBcel235.ncrna.fa.gz
    mirror_path: worm/WBcel235.ncrna.fa.gz
    checksum: sha256:4e5b6060914e21d5249ee46fd26652395b83de8c10cd4f81fe9e2c33243d1c6f
    select: gene_biotype:sno?RNA
  genome:
    credit: The ce10 assembly
    mirror_path: worm/ce10.fa.gz
    checksum: sha256:13abab0adf4c18686ed0f92ea5aa6e6816a70c52c01eb04da75a80fdb859572f
