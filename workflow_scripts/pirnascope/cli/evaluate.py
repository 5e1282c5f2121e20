"""`pirnascope evaluate`."""

import click

from pirnascope.cli import options
from pirnascope.errors import InputError
from pirnascope.library.layout.options import ReadingOptions


@click.command()
@options.positive
@options.negative
@click.option(
    "--protocol", type=click.Choice(["paper", "strict"]), default="strict", show_default=True
)
@click.option("--folds", type=click.IntRange(2, 20), default=10, show_default=True)
@click.option(
    "--test-positive", multiple=True, metavar="FILE", help="piRNAs to test on, in place of folds."
)
@click.option("--test-negative", multiple=True, metavar="FILE", help="Other reads to test on.")
@click.option("--write-folds", metavar="FILE", help="Write each sequence's fold, as TSV.")
@click.option(
    "--scores",
    "score_files",
    multiple=True,
    metavar="FILE",
    help="Other predictors to compare: the table of --write-folds, with a column added for each.",
)
@click.option("-o", "--output", default="-", metavar="FILE", help="[default: standard output]")
@options.reading
@options.threads
@options.seed
@options.min_pairs
def evaluate(
    positive: tuple[str, ...],
    negative: tuple[str, ...],
    protocol: str,
    folds: int,
    test_positive: tuple[str, ...],
    test_negative: tuple[str, ...],
    write_folds: str | None,
    score_files: tuple[str, ...],
    output: str,
    reading: ReadingOptions,
    threads: int,
    seed: int,
    min_pairs: int,
) -> None:
    """Check what makes a labelled data set easy, and compare predictors on it.

    The findings go to standard error, and each predictor's metrics to the output as TSV.
    """
    import pandas as pd

    from pirnascope.papers.benchmark import audit, comparison, protocols
    from pirnascope.papers.benchmark.experiments import cross_validate
    from pirnascope.papers.shared.labelled import read_labelled

    if bool(test_positive) != bool(test_negative):
        raise InputError("--test-positive and --test-negative go together")
    inputs = [*positive, *negative, *test_positive, *test_negative, *score_files]
    options.check_outputs([output, write_folds], inputs)
    dataset, test = read_labelled(positive, negative, min_pairs, reading), None
    if test_positive:
        test = read_labelled(test_positive, test_negative, protocols.FEWEST_TEST_PAIRS, reading)
    samples = {
        name: protocols.split_for_evaluation(name, dataset, test, folds, min_pairs, seed)
        for name in ("paper", protocol)
    }
    others = comparison.read_predictors(score_files, samples[protocol])

    findings = pd.DataFrame({name: audit.audit(each) for name, each in samples.items()})
    click.echo(f"{audit.plain_rule_verdict(findings)}\n", err=True)
    click.echo(f"Audit\n{findings.to_string(float_format='{:.6g}'.format)}\n", err=True)
    if write_folds:
        comparison.write_result(samples[protocol], write_folds)
    scores = comparison.compare(cross_validate(samples[protocol], seed, threads).join(others), seed)
    scores.insert(0, "protocol", protocol)
    comparison.write_result(scores, output)
