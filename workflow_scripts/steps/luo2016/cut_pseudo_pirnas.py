from pirnascope.errors import InputError
from pirnascope.genome.seqmap import read_closest_targets
from pirnascope.io.tables import read_record, read_table, write_table
from pirnascope.papers.luo2016.dataset import cut_pseudo_pirnas
from pirnascope.workflow.job import current_job

with current_job() as job:
    if failure := read_record(job.input.repeats).get("failure"):
        raise InputError(f"Luo's construction needs the repeats, which cannot be had: {failure}")
    lengths = list(map(len, read_closest_targets(job.input.hits)))
    ncrnas = read_table(job.input.ncrnas)
    pseudo = cut_pseudo_pirnas(ncrnas, lengths, job.params.per_pirna, job.params.seed)
    write_table(pseudo, job.output[0])
