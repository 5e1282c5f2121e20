from pirnascope.genome.alignment import find_loci, write_loci
from pirnascope.genome.assembly import Genome
from pirnascope.io.frames import load_frame
from pirnascope.io.tables import read_by_name, read_table, write_table
from pirnascope.papers.ipirid.dataset import count_kinds, draw_samples, use_mirna_positions
from pirnascope.workflow.job import current_job

with current_job() as job:
    pooled, genome, params = read_table(job.input.pooled), Genome(job.input.genome), job.params
    loci, totals = find_loci(
        pooled["sequence"].tolist(),
        genome,
        job.input.index,
        params.max_loci,
        params.seed,
        job.threads,
    )
    pooled["loci_sampled"] = totals > params.max_loci
    for positions in job.input.mirna_positions:
        loci = use_mirna_positions(pooled, loci, load_frame(positions))
    dataset, loci = draw_samples(
        pooled, loci, params.sample_size, params.held_out_share, params.min_pairs, params.seed
    )
    write_table(dataset, job.output.dataset)
    write_loci(loci, genome, job.output.loci)
    kinds = read_by_name(job.params.kinds)
    write_table(count_kinds(kinds, dataset), job.output.counts)
