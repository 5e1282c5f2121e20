from pirnascope.genome.assembly import Genome
from pirnascope.genome.repeats import write_transposons
from pirnascope.io.frames import load_frame
from pirnascope.workflow.job import current_job

with current_job() as job:
    write_transposons(load_frame(job.input.repeats), Genome(job.input.genome), job.output[0])
