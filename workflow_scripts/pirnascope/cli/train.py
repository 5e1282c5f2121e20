"""`pirnascope train`."""

from functools import partial

import click

from pirnascope.cli import options
from pirnascope.library.layout.options import ReadingOptions


@click.command()
@options.positive
@options.negative
@click.option("-o", "--output", required=True, metavar="MODEL")
@click.option(
    "--positive-as",
    type=click.Choice(["auto", "list", "library"], case_sensitive=False),
    default="auto",
    help="All of a list are piRNAs. A library is called first, and refused if it has none.",
)
@click.option("--no-decoys", is_flag=True, help="Learn from the two files alone, as benchmarks do.")
@options.reading
@options.threads
@options.seed
@options.min_pairs
def train(
    positive: tuple[str, ...],
    negative: tuple[str, ...],
    output: str,
    positive_as: str,
    no_decoys: bool,
    reading: ReadingOptions,
    threads: int,
    seed: int,
    min_pairs: int,
) -> None:
    """Train a model that is fit for real reads, and knows miRNAs and structural RNAs."""
    from pirnascope.library.known_rnas import shipped_known_rnas
    from pirnascope.library.labels import pirna_rows
    from pirnascope.library.species_model import guard_of
    from pirnascope.papers.shared.labelled import read_labelled
    from pirnascope.read_model.examples import TrainingSet
    from pirnascope.read_model.training import train_read_model

    options.check_outputs([output], [*positive, *negative])
    if no_decoys and positive_as == "auto":
        positive_as = "list"
    pick_pirnas = partial(pirna_rows, taken_as=positive_as, threads=threads)
    dataset = read_labelled(positive, negative, min_pairs, reading, pick_pirnas)
    sequences, labels = dataset["sequence"], dataset["label"]
    if no_decoys:
        from pirnascope.papers.saved_models import train_benchmark_model

        model = train_benchmark_model(dataset, seed, threads)
    else:
        training = TrainingSet(sequences[labels == 1].tolist(), sequences[labels == 0].tolist())
        model = train_read_model(training, seed, guard_of(shipped_known_rnas()), n_jobs=threads)
    model.save(output)
    click.echo(
        "Wrote {}, which scores reads of {}-{} nt.".format(output, *model.card["lengths"]), err=True
    )
