"""Where the Snakefile and its folders are."""

from pirnascope.code_hash import PACKAGE

# Inside the package when it came from a wheel, and otherwise the checkout around it.
ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent.parent
SIMULATED_FILES = [
    f"resources/simulated/{name}"
    for name in """
    genome.fa.gz transposons.fa rmsk.txt.gz gap.txt.gz centromeres.txt.gz oldToNew.over.chain.gz
    H3K9me3.old.bed.gz H3K27me3.broadPeak.gz pirnas.fa.gz ncrnas.fasta.tar.gz tRNAs.fa rRNAs.fa
    snoRNAs.fa mature.fa mirnas.gff3 genes.gtf.gz gonad_lane1.fastq.gz gonad_lane2.fastq.gz
    soma.fastq.gz second_gonad.fastq.gz mutant_1.fastq.gz mutant_2.fastq.gz
    """.split()  # noqa: SIM905
]
# The folders of the files that rules write, and that a config may name before they exist.
GENERATED = ("resources/simulated/", "results/models/")
