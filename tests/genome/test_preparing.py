import pytest

from pirnascope.errors import InputError
from pirnascope.genome.assembly import Genome
from pirnascope.genome.preparing import prepare_genome
from pirnascope.io.fasta import write_fasta
from pirnascope.workflow.sources import ALTERNATIVE_CONTIGS

PRIMARY = [
    "chr1",
    "chr1_KI270706v1_random",
    "chrUn_GL000195v1",
    "scaffold_alternata_7",
    "hap1_scaffold_3",
    "2L dna:primary_assembly primary_assembly:BDGP6.32:2L:1:23513712:1 REF",
    "KI270706.1 HSCHR1_CTG1_UNLOCALIZED",
    "GL000195.1 HSCHRUN_RANDOM_CTG1",
    "NC_000001.11 Homo sapiens chromosome 1, GRCh38.p14 Primary Assembly",
]
ALTERNATIVE = [
    "chr6_GL000250v2_alt",
    "chr1_KN196472v1_fix",
    "chr6_cox_hap2",
    "CHR_HSCHR6_MHC_COX_CTG1 dna:chromosome",
    "HG2072_PATCH dna:scaffold",
    "HSCHR1_1_CTG3 dna:scaffold scaffold:GRCh38:HSCHR1_1_CTG3:1:354444:1 HAP",
    "KI270762.1 HSCHR1_1_CTG3",
    "NT_187515.1 Homo sapiens chromosome 1 genomic scaffold, GRCh38.p14 alternate locus group X",
    "NW_009646194.1 Homo sapiens chromosome 1 genomic patch of type FIX, GRCh38.p14 PATCHES",
]


def names(headers):
    return [header.split()[0] for header in headers]


def test_alternative_contigs_are_left_out_of_a_genome_in_several_files(tmp_path):
    files = {tmp_path / "a.fa": PRIMARY[:2] + ALTERNATIVE, tmp_path / "b.fa": PRIMARY[2:]}
    for path, headers in files.items():
        write_fasta(((header, "ACGT") for header in headers), path)
    sources, fasta = [(path, None) for path in files], tmp_path / "genome.fa"
    assert prepare_genome(sources, fasta, ALTERNATIVE_CONTIGS) == names(ALTERNATIVE)
    assert list(Genome(fasta).names) == names(PRIMARY)
    assert prepare_genome(sources, fasta) == []
    with pytest.raises(InputError, match="its own name"):
        prepare_genome([*sources, sources[1]], fasta)
    with pytest.raises(InputError, match="skip_contigs"):
        prepare_genome(sources, fasta, ".")
