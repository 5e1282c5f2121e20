import numpy as np

from job import current_job
from pirnascope.features.blocks import save_block
from pirnascope.features.context import read_placed
from pirnascope.features.positions import in_transposon
from pirnascope.features.triplets import LSSTE
from pirnascope.io.seqmap import read_closest_targets

with current_job() as job:
    placed = read_placed(job.input.dataset, job.input.loci, job.input.genome, job.input.annotations)
    targets = read_closest_targets(*job.input.hits)
    pairs = [(sequence, targets.get(sequence, "")) for sequence in placed.sequences]
    save_block(np.array(placed.sequences, "S"), job.output.sequence)
    save_block(in_transposon(placed), job.output.in_repeat)
    save_block(LSSTE().transform(pairs), job.output.lsste)
