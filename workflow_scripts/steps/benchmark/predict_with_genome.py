from pirnascope.genome.alignment import read_loci
from pirnascope.genome.assembly import Genome
from pirnascope.io.tables import read_table, write_table
from pirnascope.learning.blocks import load_blocks
from pirnascope.papers.benchmark.experiments import predict_with_genome
from pirnascope.papers.ipirid.experiments import assign_folds
from pirnascope.workflow.job import current_job

with current_job() as job:
    params, loci = job.params, read_loci(job.input.loci, Genome(job.input.genome))
    samples = assign_folds(
        read_table(job.input.dataset), loci, params.folds, params.group_overlaps, params.seed
    )
    scores = predict_with_genome(
        samples, load_blocks(job.params.features), params.kernels, params.seed
    )
    write_table(scores, job.output[0], decimals=6)
