import gzip

from pirnascope.genome.seqmap import read_closest_targets
from pirnascope.genome.sequences import read_sequences
from pirnascope.io.rnaplex import read_duplexes


def test_seqmap_keeps_the_closest_target_in_the_reads_sense(tmp_path):
    (tmp_path / "hits").write_text("t\t1\tAACCTT\tr\tAACCGG\t2\t+\nt\t9\tACGGTT\tr\tAACCGG\t1\t-\n")
    assert read_closest_targets(tmp_path / "hits") == {"AACCGG": "AACCGT"}


def test_geo_tables_and_pirnabank_records(tmp_path):
    read = "UGAGGUAGUAGGUUGUAUAGUUACG"
    (tmp_path / "soft").write_text(
        f"^SAMPLE = GSM1\n!sample_table_begin\nID\tSEQUENCE\tN\n1\t{read}\t4\n"
    )
    (tmp_path / "bank").write_text(
        f">hsa_piR_1|gb|DQ1|Homo sapiens:21:1:26:Plus\r\n{read.lower()}\r\n"
    )
    for name in ("soft", "bank"):
        assert read_sequences(tmp_path / name)["sequence"].tolist() == [read.replace("U", "T")]


def test_real_rnaplex_output(mirror):
    with gzip.open(mirror / "rnaplex/default.out.gz", "rt") as lines:
        duplexes = list(read_duplexes(lines))
    assert len({(target, query) for target, query, _ in duplexes}) == 20_000
    target, query, (start, structure) = duplexes[1]
    assert (target, query, start, len(structure)) == ("t0", "q1", 11, 13)
