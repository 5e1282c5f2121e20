from job import current_job
from pirnascope.features.blocks import save_block
from pirnascope.features.context import read_placed
from pirnascope.features.kernels import build_kernel

with current_job() as job:
    files = job.input
    placed = read_placed(files.dataset, files.loci, files.genome, files.annotations, job.threads)
    kernel = build_kernel(job.wildcards.kernel, job.params.settings)
    save_block(kernel.transform(placed), job.output[0])
