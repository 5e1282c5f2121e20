# The whole genome of C. elegans, with WormBase's 21U-RNAs. The genome needs a mirror.
worm:
  model: worm
  assembly: ce10
  group_overlaps: true
  genome:
    mirror_path: worm/ce10.fa.gz
    checksum: sha256:13abab0adf4c18686ed0f92ea5aa6e6816a70c52c01eb04da75a80fdb859572f
  repeat_library:
    url: https://raw.githubusercontent.com/fansalon/TEspeX/c153b25bedb1413205154655d8e0920621633946/example/ce.Dfam.fa.gz
    mirror_path: worm/Dfam.fa.gz
    checksum: sha256:f1c2d727be663b76fd53c7dc24928feeeac8308b25fea27cd2d9008090883098
  pirnas:
    url: https://raw.githubusercontent.com/lu1215/MutaCLASH/eb7b7ea2a587755e49a1dfb9126f7f4910ad5223/data/reference/piRNA_WS275.fa
    mirror_path: worm/piRNA_WS275.fa
    checksum: sha256:f5b47eb35091c4de2f6432693ebbbaa5c0245440c615f1c2adabd2a9e0fdbf91
  trnas:
    url: https://raw.githubusercontent.com/Meffert-Lab/SCRAP/6a229525277d8d53ef388d3668ca6a2f59b0c704/fasta/GtRNAdb.fasta
    mirror_path: all_species/GtRNAdb.fasta
    checksum: sha256:b9f5651075f3958887decc86461bfe98c82f1bef0b57ff3ba2fdfe83ae452c50
    select: ^cel_
  mirnas:
    url: https://raw.githubusercontent.com/uoregon-postlethwait/prost-demo/ee94c89724a439e2fd2d3f6529ef490efc5ccc91/fa/mature_miRBase21.fa.gz
    mirror_path: all_species/mature_miRBase21.fa.gz
    checksum: sha256:3faa9de7aa156440af31b5795143a6b0d831f717feac05c413da984df93c75d9
    select: ^cel-
  hairpins:
    url: https://raw.githubusercontent.com/uoregon-postlethwait/prost-demo/ee94c89724a439e2fd2d3f6529ef490efc5ccc91/fa/hairpin_miRBase21.fa.gz
    mirror_path: all_species/hairpin_miRBase21.fa.gz
    checksum: sha256:2ce826439734d54bb518c5ea845ecc450b92b45de16a49798d485f5a5a1adf5e
    select: ^cel-
  rrnas: &ncrnas
    url: https://raw.githubusercontent.com/fansalon/TEspeX/082eff14517244eb2106f949a08dfed697a6f654/example/Caenorhabditis_elegans.WBcel235.ncrna.fa.gz
    mirror_path: worm/WBcel235.ncrna.fa.gz
    checksum: sha256:4e5b6060914e21d5249ee46fd26652395b83de8c10cd4f81fe9e2c33243d1c6f
    select: gene_biotype:rRNA
  snornas:
    <<: *ncrnas
    select: gene_biotype:sno?RNA
