# The example species of `make demo`. A rule writes its files; none of it is real.
simulated:
  simulated: true
  assembly: simulated
  genome: resources/simulated/genome.fa.gz
  repeat_library: resources/simulated/transposons.fa
  gaps: resources/simulated/gap.txt.gz
  centromeres: resources/simulated/centromeres.txt.gz
  tracks:
    H3K9me3:
      path: resources/simulated/H3K9me3.old.bed.gz
      chain: resources/simulated/oldToNew.over.chain.gz
    H3K27me3: resources/simulated/H3K27me3.broadPeak.gz
  pirnas: resources/simulated/pirnas.fa.gz
  ncrnas:
    path: resources/simulated/ncrnas.fasta.tar.gz
    select: ^(?!.*piRNA).*Species simulata
  trnas: resources/simulated/tRNAs.fa
  rrnas: resources/simulated/rRNAs.fa
  snornas: resources/simulated/snoRNAs.fa
  mirnas: resources/simulated/mature.fa
  mirna_positions: resources/simulated/mirnas.gff3
  exons: resources/simulated/genes.gtf.gz
  mrnas: resources/simulated/genes.gtf.gz
  shards: 1
  sample_size: 700 # all that it has
