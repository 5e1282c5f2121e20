from pirnascope.genome.alignment import read_loci
from pirnascope.genome.assembly import Genome
from pirnascope.io.tables import read_table, write_table
from pirnascope.learning.blocks import load_blocks
from pirnascope.papers.ipirid.experiments import HELD_OUT, assign_folds, predict_fold
from pirnascope.workflow.job import current_job

with current_job() as job:
    params, loci = job.params, read_loci(job.input.loci, Genome(job.input.genome))
    samples = assign_folds(
        read_table(job.input.dataset), loci, params.folds, params.group_overlaps, params.seed
    )
    fold = HELD_OUT if job.wildcards.fold == "held_out" else int(job.wildcards.fold)
    blocks = load_blocks(job.params.features)
    scores, weights = predict_fold(samples, blocks, fold, params.kernels, params.mkl, params.seed)
    write_table(scores, job.output.scores, decimals=6)
    write_table(weights, job.output.weights)
