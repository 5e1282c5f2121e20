import numpy as np

from pirnascope.genome.seqmap import read_closest_targets
from pirnascope.learning.blocks import save_block
from pirnascope.papers.ipirid.kernels.context import read_mapped_sequences
from pirnascope.papers.ipirid.kernels.positions import lies_in
from pirnascope.papers.shared.triplets import LSSTE
from pirnascope.workflow.job import current_job

with current_job() as job:
    mapped = read_mapped_sequences(
        job.input.dataset, job.input.loci, job.input.genome, job.params.annotations
    )
    targets = read_closest_targets(*job.input.hits)
    pairs = [(sequence, targets.get(sequence, "")) for sequence in mapped.sequences]
    save_block(np.array(mapped.sequences, "S"), job.output.sequence)
    save_block(lies_in(mapped.reference.transposons, mapped), job.output.in_repeat)
    save_block(lies_in(mapped.reference.track("pirna_clusters"), mapped), job.output.in_cluster)
    save_block(LSSTE().transform(pairs), job.output.lsste)
