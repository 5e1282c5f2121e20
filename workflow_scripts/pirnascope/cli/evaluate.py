"""`pirnascope evaluate`."""

import sys

import click

from pirnascope.cli import options
from pirnascope.library.layout.options import ReadingOptions


@click.command()
@options.positive
@options.negative
@click.option(
    "--protocol", type=click.Choice(["paper", "strict"]), default="strict", show_default=True
)
@click.option("--folds", type=click.IntRange(2, 20), default=10, show_default=True)
@options.reading
@options.threads
@options.seed
@options.min_pairs
def evaluate(
    positive: tuple[str, ...],
    negative: tuple[str, ...],
    protocol: str,
    folds: int,
    reading: ReadingOptions,
    threads: int,
    seed: int,
    min_pairs: int,
) -> None:
    """Audit two files for shortcuts, and cross-validate our model beside the plain rules.

    The audit goes to standard error, and the scores to standard output as TSV.
    """
    import pandas as pd

    from pirnascope.learning.metrics import score_against_baseline
    from pirnascope.papers.benchmark.audit import audit
    from pirnascope.papers.benchmark.experiments import cross_validate
    from pirnascope.papers.benchmark.protocols import apply_protocol
    from pirnascope.papers.shared.labelled import read_labelled

    dataset = read_labelled(positive, negative, min_pairs, reading)
    samples = {
        name: apply_protocol(name, dataset, None, folds, seed) for name in ("paper", protocol)
    }
    findings = pd.DataFrame({name: audit(each) for name, each in samples.items()})
    click.echo(f"Audit\n{findings.to_string(float_format='{:.6g}'.format)}\n", err=True)
    predictions = cross_validate(samples[protocol], seed, threads)
    scores = score_against_baseline(predictions, "first_u_only", seed)
    scores.insert(0, "protocol", protocol)
    scores.to_csv(sys.stdout, sep="\t", index=False, float_format="%.4f")
