# Real libraries that the benchmark calls. Those without a url need a mirror.
# truth: with `piRNA`, nearly all reads of `pirna_lengths` that are no known RNA are piRNAs. With
#   `none`, practically no read is. `listed` and `unknown` give no truth about the whole library.
# use: the caller was developed on the `tune` libraries, and never on the `test` ones.
# species: the model to use. A library without one names the `nearest`, for the 0.1.0 models.
libraries:
  mouse_testis:
    about: Fu et al. 2018 test reads with both UMIs cut and copies collapsed; adult testis, inferred
    use: tune
    truth: piRNA
    pirna_lengths: [26, 32]
    species: mouse
    source:
      mirror_path: libraries/mouse_testis.fa.gz
      checksum: sha256:f1e62290c38e474dca432ceca3dc942bf02379693c0f38a1718164a4c1baa938
  mouse_testis_umi:
    about: Fu et al. 2018 test reads as published, with their UMIs
    use: tune
    truth: piRNA
    pirna_lengths: [26, 32]
    species: mouse
    source:
      url: https://raw.githubusercontent.com/weng-lab/umitools/c8b4e08b50de95cb933db0ebbe3bd6fbc05330d6/umitools/testdata/umitools.test.sRNA-seq.fq.gz
      mirror_path: libraries/mouse_testis_umi.fastq.gz
      checksum: sha256:814771752224979daebf5692c7f5aaf840a97e5e20940b51476e10f5aea69bc7
  mouse_day7:
    about: Day 7 mouse, the ssviz authors' piRNA fraction; testis, inferred
    use: tune
    truth: piRNA
    pirna_lengths: [24, 32]
    species: mouse
    source:
      url: https://raw.githubusercontent.com/dianalow/ssviz/2eda9b50373554001938ed7cd6584bb1f81922a0/inst/extdata/ctrl.bam
      mirror_path: libraries/mouse_day7.bam
      checksum: sha256:6c2f58ab3d762dfb9691567ed84b426aebea2c920ae2731a2cb224f57c3ef488
  mouse_ribosome_footprints:
    about: "Stem-cell ribosome footprints: real mRNA pieces of a piRNA's length"
    use: tune
    truth: none
    species: mouse
    source:
      url: https://raw.githubusercontent.com/bgruening/galaxytools/7caf8e53d45584e574c29a42ba4500998b2078fe/tools/rna_tools/mqc/test-data/test_data_mESC.sam
      mirror_path: libraries/mouse_ribosome_footprints.sam
      checksum: sha256:708ac8f98f7f611ba78c6ae5258e185f09fdc536f959ad8a17495365d06d35f1
  mouse_somatic:
    about: Trim Galore test reads; species and somatic origin inferred
    use: tune
    truth: none
    species: mouse
    source:
      url: https://raw.githubusercontent.com/FelixKrueger/TrimGalore/c6528e54512e0e388a392d36475291bcbf0eb0dd/test_files/smallRNA_100K.fastq.gz
      mirror_path: libraries/mouse_somatic.fastq.gz
      checksum: sha256:c1cb2ad18700947a9688dcc264f3410cf782f4e4e1f74fb1b28997d173d8b87f
  mouse_qiaseq:
    about: miRTrace tutorial reads; species and somatic origin inferred
    use: tune
    truth: none
    species: mouse
    source:
      url: https://raw.githubusercontent.com/friedlanderlab/mirtrace/87a50b8813f2e663e2e3ce5cdf6ca73550317083/release-bundle-includes/doc/manual/tutorials/QiaSeq_data.fastq.gz
      mirror_path: libraries/mouse_qiaseq.fastq.gz
      checksum: sha256:05a24f4f372a092aedc923b511ab14fcd54af5b35c2d5fece9efee7b495c92b7
  mouse_oocyte_26_cycles:
    about: Tam et al. 2008, GSE10364, 1,000 reads
    use: tune
    truth: unknown
    species: mouse
    source:
      url: https://raw.githubusercontent.com/bioc/girafe/8e022377c1d866bf51906b9a31f13fb85010d03f/inst/extdata/aravinSRNA_23_plus_adapter_excerpt.fastq
      mirror_path: libraries/mouse_oocyte_26_cycles.fastq
      checksum: sha256:ae10e19881ce1bcb76aa23908803106e35c7d57b43fc0b4adfed674d1fe2b6f7
  mouse_sperm_clusters:
    about: PRJNA1098080, the commonest reads in piRNA clusters, converted from BED
    use: test
    truth: piRNA
    pirna_lengths: [26, 32]
    species: mouse
    source:
      mirror_path: libraries/mouse_sperm_clusters.fa.gz
      checksum: sha256:8611dd7f7bdd14852399ce6163ffdc3d4c9beaceb917a0692af2e9446bdb2c3e
  human_cell_lines:
    about: MINTmap example reads; cell lines, inferred
    use: tune
    truth: none
    species: human
    source:
      url: https://raw.githubusercontent.com/TJU-CMC-Org/MINTmap/2b0a3bea274a0578518e53bc512b7779933e59d1/ExampleRun/exampleInput.fastq.gz
      mirror_path: libraries/human_cell_lines.fastq.gz
      checksum: sha256:b877a7d5038b45c8d1fe45081974d269080efcb6e728742df8a647ba24003b86
  human_lymphoblasts:
    about: ERR187490 and three more runs, collapsed from a seqcluster table; tissue inferred
    use: tune
    truth: none
    species: human
    source:
      mirror_path: libraries/human_lymphoblasts.fa.gz
      checksum: sha256:d568943b8df3757c70e6979dacaa5a4385b290cebd8b4882d290949ef3ae6a85
  human_hepg2_raw:
    about: ENCODE HepG2 test reads
    use: tune
    truth: none
    species: human
    source:
      url: https://raw.githubusercontent.com/ENCODE-DCC/mirna-seq-pipeline/82e536d36224cb1c957f39cb531ee2b8f5c28c42/test_data/data/HepG2.1.test.fastq
      mirror_path: libraries/human_hepg2_raw.fastq
      checksum: sha256:067f176a3ec1961e9cf8b198dbd51a53017e2d3f0d462fa2f1b5117c36d5c687
  human_hepg2_trimmed:
    about: ENCODE HepG2 test reads, as ENCODE trimmed them
    use: tune
    truth: none
    species: human
    source:
      url: https://raw.githubusercontent.com/ENCODE-DCC/mirna-seq-pipeline/82e536d36224cb1c957f39cb531ee2b8f5c28c42/test_data/data/HepG2.1.test_trim.fastq
      mirror_path: libraries/human_hepg2_trimmed.fastq
      checksum: sha256:89cec13bc780dcd99df0877e2cb037ca7566cc424da137b48bfe6ef1bca50ef8
  human_unlisted_adapter:
    about: DNApi example reads
    use: tune
    truth: unknown
    species: human
    source:
      mirror_path: libraries/human_unlisted_adapter.fastq.gz
      checksum: sha256:5d985416e2f3a7b66b5cc6a70e8aa3b21a73972580f1dbba8098cac804cf8ef4
  human_nextflex:
    about: GSE122068, SRR8144939; species and somatic origin inferred
    use: tune
    truth: none
    species: human
    source:
      url: https://raw.githubusercontent.com/chc-code/findadapt/47bf1f125fd636314443a65cf2902aef3110b7d9/demo/GSE122068.nextflex.SRR8144939.truncated.fastq.gz
      mirror_path: libraries/human_nextflex.fastq.gz
      checksum: sha256:fcb8bf442860b9506cf542010bf0c10b0370ef544b9f64baa373c88b2b4639af
  human_blood_fluid:
    about: exRNAQC study, plasma or serum
    use: test
    truth: none
    species: human
    source:
      url: https://raw.githubusercontent.com/OncoRNALab/exRNAQC/2e5aafde4a4eccceeb69aa07b5d0b84bcd8fedb4/Preprocessing_rebuttal/DataTest_SmallRNA/RNA014939_S3_R1.fastq.gz
      mirror_path: libraries/human_blood_fluid.fastq.gz
      checksum: sha256:a195043ae5ce68c06505686e7daf7a9a6c9953de8a3e62bd22b3a1cc4a647b86
  human_slk:
    about: GSE62830, SLK cells, chr14
    use: test
    truth: none
    species: human
    source:
      url: https://raw.githubusercontent.com/mzytnicki/srnadiff/d3abda74866d9b0baeb94145daf685b742773854/inst/extdata/SRR1634758.bam
      mirror_path: libraries/human_slk.bam
      checksum: sha256:893e3c9e7215841ffd5d28675cfd693d439bd3e4a8c38417eeb1618402ae0ed7
  cow_plasma:
    about: smallrnaseq example reads
    use: test
    truth: none
    nearest: mouse
    source:
      mirror_path: libraries/cow_plasma.fastq.gz
      checksum: sha256:765e613f1609828d39ef606e012e509171282750afa52ddc8daa8bd5d3aea03b
  fly_ago2_s2:
    about: "Ago2 pull-down from S2 cells: siRNAs"
    use: tune
    truth: none
    species: fly
    source:
      url: https://raw.githubusercontent.com/ARTbio/tools-artbio/dffe81ffb54db07a2aa8c498fa20767cad6b6f60/deprecated/mismatch_frequencies/test-data/3mismatches_ago2ip_s2.bam
      mirror_path: libraries/fly_ago2_s2.bam
      checksum: sha256:1a5358d5b4f85a71289e26633c3143b3ffc3fb9a56f04d00d7c3209c5214abf4
  fly_flamenco:
    about: MiSiPi's example, in part of flamenco; ovary, inferred
    use: tune
    truth: piRNA
    pirna_lengths: [24, 29]
    species: fly
    source:
      url: https://raw.githubusercontent.com/stupornova33/MiSiPi.RNA/9f964c28e92f23dd04ddeb0160f85a146133b7d9/inst/extdata/dmel_flamenco_part.bam
      mirror_path: libraries/fly_flamenco.bam
      checksum: sha256:8febb87e986be7dab4ed6c32f06023fcff12ad9814de0a93b4d7788779a1fb02
  fly_ovary_srnapipe:
    about: sRNAPipe test reads; ovary, inferred
    use: test
    truth: piRNA
    pirna_lengths: [24, 29]
    species: fly
    source:
      mirror_path: libraries/fly_ovary_srnapipe.fastq.gz
      checksum: sha256:abe4ea0b7d5e1c7cb991c062e4fab7a72b91bcb6424869036d2c6758af829321
  fly_somatic:
    about: ARTbio test reads; somatic origin inferred
    use: test
    truth: none
    species: fly
    source:
      url: https://raw.githubusercontent.com/ARTbio/tools-artbio/fe249678f4ff08f4e813ba8439acd30d36f1e1ad/tools/small_rna_map/test-data/input.bam
      mirror_path: libraries/fly_somatic.bam
      checksum: sha256:c57c2cbb7eb42bd2438400b9afd9520d742defba4435738d7c95da03cfcf1a17
  cockroach:
    about: piRAT's sample, Blattella germanica
    use: tune
    truth: piRNA
    pirna_lengths: [26, 31]
    nearest: fly
    source:
      url: https://raw.githubusercontent.com/ylla-lab/piRAT/5fa42f726ae851b4153bde26a37dc3f9fcc4ab08/sample_data/sample_data.bam
      mirror_path: libraries/cockroach.bam
      checksum: sha256:fd8bcde1e54bcc4e6e0112573171eb0d1820bc9dbeeab09e4596621d3d7d82f3
  mosquito_virus:
    about: "SRR389184 on Sindbis virus: siRNAs, and piRNAs in a few tall piles, many with 10A"
    use: tune
    truth: unknown
    nearest: fly
    source:
      url: https://raw.githubusercontent.com/mw55309/viRome_legacy/3d084dd15bf99a450e9699926ba4094ce7928413/data/SRR389184_vs_SINV_sorted.bam
      mirror_path: libraries/mosquito_virus.bam
      checksum: sha256:bf15a630f6d2b037129983388e01178addcce764da89cfabf6d7f924ef9b3dd3
  hydra_piwi:
    about: 30,000 random distinct sequences of the PIWI protein Hyli, converted from R data
    use: tune
    truth: piRNA
    pirna_lengths: [24, 32]
    nearest: mouse
    source:
      mirror_path: libraries/hydra_piwi.fa.gz
      checksum: sha256:5cf156a5638860c378017a44cedff3c2f0b1570d893fbc774f1908add79b5c5d
  tomato:
    about: Plants have no piRNAs, and many 24 nt siRNAs
    use: tune
    truth: none
    nearest: mouse
    source:
      url: https://raw.githubusercontent.com/BleekerLab/small-rna-seq-pipeline/bbd9ef8c6741dc59f3cdafc35da9cb6ea48b31f9/fastq/S04_S4_R1_001.sub.fastq.gz
      mirror_path: libraries/tomato.fastq.gz
      checksum: sha256:74f37b00ae05a5435fb183965772067e62756d99ddd39bfa952c70c2854bd59c
  arabidopsis_ago4:
    about: "AGO4 pull-down: 24 nt siRNAs, converted from a table"
    use: tune
    truth: none
    nearest: mouse
    source:
      mirror_path: libraries/arabidopsis_ago4.fa.gz
      checksum: sha256:6414f23c18c983191771a1039ee70141c1982e0e84e0a1c6ff5b1aaed566f194
  worm_n2:
    about: Andersen lab, strain N2, five lanes joined
    use: tune
    truth: listed
    species: worm
    nearest: fly
    source:
      mirror_path: libraries/worm_n2.fastq.gz
      checksum: sha256:8724db9ee510c6416de333c1fb711985e102558335576d5c83908aca81f7e9fb
  worm_n2_22g:
    about: Andersen lab, strain N2, rich in 22G siRNAs
    use: test
    truth: listed
    species: worm
    nearest: fly
    source:
      mirror_path: libraries/worm_n2_22g.fastq.gz
      checksum: sha256:c4eaa2d951c1b8d1f25d09abc8872ebb0614b8d8b4a69c5515f0946d3fd449f0
  fly_ovary:
    about: Seqpac authors' ovary; the 0.1.0 fly model learned from it
    use: tune
    truth: piRNA
    pirna_lengths: [24, 29]
    species: fly
    source:
      url: https://raw.githubusercontent.com/Danis102/seqpac/9ed29523bf5df98f02696bfcd526dc86370d1a21/inst/extdata/Index10_S1_merge_Ovaries_test1.fastq.gz
      mirror_path: fly/ovary.fastq.gz
      checksum: sha256:223a53872b49ea69f480864bd72415a7a4c3188b41f72a3f938cbee14b9fc890
  fly_sperm:
    about: Seqpac authors' sperm; a few dozen transposon piRNAs
    use: tune
    truth: none
    species: fly
    source:
      url: https://raw.githubusercontent.com/Danis102/seqpac/9ed29523bf5df98f02696bfcd526dc86370d1a21/inst/extdata/Index11_S5_merge_Sperm_test1.fastq.gz
      mirror_path: fly/sperm.fastq.gz
      checksum: sha256:04fa55791494a245a7a6534ad4ecf7499aa81f609def68430beaf320b429418a

# The reads of the first library's piRNA lengths are drawn into the second, with or without the
# first one's model. Some pairs are of one species, where base composition cannot tell them apart.
mixtures:
  - { pirnas: mouse_testis, others: mouse_ribosome_footprints, model: true }
  - { pirnas: mouse_day7, others: mouse_somatic, model: true }
  - { pirnas: mouse_testis, others: human_cell_lines, model: true }
  - { pirnas: fly_ovary, others: fly_sperm, model: true }
  - { pirnas: fly_flamenco, others: fly_ago2_s2, model: true }
  - { pirnas: fly_flamenco, others: tomato, model: true }
  - { pirnas: mouse_day7, others: mouse_ribosome_footprints, model: true }
  - { pirnas: mouse_testis, others: mouse_ribosome_footprints, model: false }
  - { pirnas: fly_ovary, others: fly_sperm, model: false }
  - { pirnas: hydra_piwi, others: tomato, model: false }
  - { pirnas: cockroach, others: fly_sperm, model: false }
  - { pirnas: hydra_piwi, others: mouse_ribosome_footprints, model: false }
  - { pirnas: cockroach, others: human_lymphoblasts, model: false }
  - { pirnas: fly_ovary, others: mouse_ribosome_footprints, model: false }
  - { pirnas: mouse_day7, others: tomato, model: false }
  - { pirnas: mouse_testis, others: fly_sperm, model: false }
  - { pirnas: fly_ovary_srnapipe, others: fly_somatic, model: true }
  - { pirnas: fly_ovary_srnapipe, others: human_blood_fluid, model: true }
  - { pirnas: mouse_sperm_clusters, others: human_slk, model: true }
  - { pirnas: fly_ovary_srnapipe, others: fly_somatic, model: false }
  - { pirnas: fly_ovary_srnapipe, others: cow_plasma, model: false }
  - { pirnas: mouse_sperm_clusters, others: human_blood_fluid, model: false }
