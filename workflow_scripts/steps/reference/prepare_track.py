from pirnascope.genome.assembly import Genome
from pirnascope.genome.tracks import empty_track, read_track_parts
from pirnascope.io.frames import save_frame
from pirnascope.io.tables import read_record, write_record
from pirnascope.workflow.job import current_job

with current_job() as job:
    failures = [record for record in map(read_record, job.input.records) if "failure" in record]
    if failures:
        track, record = empty_track(), {"failure": failures[0]["failure"]}
    else:
        track, record = read_track_parts(job.params.parts, Genome(job.input.genome))
    save_frame(track, job.output.track)
    write_record(record, job.output.record)
