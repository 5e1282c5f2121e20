from pirnascope.genome.tiles import join_tracks
from pirnascope.io.frames import load_frame, save_frame
from pirnascope.workflow.job import current_job

with current_job() as job:
    save_frame(join_tracks(map(load_frame, job.input)), job.output[0])
