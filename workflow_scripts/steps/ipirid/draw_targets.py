from pirnascope.genome.assembly import Genome
from pirnascope.genome.repeats import transposons_of
from pirnascope.io.fasta import write_fasta
from pirnascope.io.frames import load_frame
from pirnascope.io.tables import write_record
from pirnascope.papers.ipirid.dataset import draw_targets
from pirnascope.workflow.job import current_job

with current_job() as job:
    transposons, genome = transposons_of(load_frame(job.input.repeats)), Genome(job.input.genome)
    targets = draw_targets(transposons, genome, seed=job.params.seed, **job.params.targets)
    write_fasta(enumerate(targets), job.output.fasta)
    write_record({"transposons": len(transposons), "targets": len(targets)}, job.output.record)
