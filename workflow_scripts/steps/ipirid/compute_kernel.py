from pirnascope.learning.blocks import save_block
from pirnascope.papers.ipirid.kernels.context import read_mapped_sequences
from pirnascope.papers.ipirid.kernels.registry import build_kernel
from pirnascope.workflow.job import current_job

with current_job() as job:
    files = job.input
    mapped = read_mapped_sequences(
        files.dataset, files.loci, files.genome, job.params.annotations, job.threads
    )
    kernel = build_kernel(job.wildcards.kernel, job.params.settings)
    save_block(kernel.transform(mapped), job.output[0])
