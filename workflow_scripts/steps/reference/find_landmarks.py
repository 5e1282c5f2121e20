from pirnascope.genome.assembly import Genome
from pirnascope.genome.landmarks import find_landmarks
from pirnascope.io.frames import load_frame, save_frame
from pirnascope.workflow.job import current_job

with current_job() as job:
    tables = {name: load_frame(path) for name, path in job.params.tables.items()}
    genome = Genome(job.input.genome)
    centromeres, telomeres = find_landmarks(genome, tables, job.params.centromere_ends)
    save_frame(centromeres, job.output.centromere)
    save_frame(telomeres, job.output.telomere)
