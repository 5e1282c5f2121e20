from pirnascope.genome.repeats import read_masked_tiles
from pirnascope.genome.tiles import join_tracks
from pirnascope.io.frames import load_frame, save_frame
from pirnascope.io.tables import write_record
from pirnascope.workflow.job import current_job

with current_job() as job:
    read, engine = {
        "blast": (load_frame, "BLAST search with a consensus library, not RepeatMasker"),
        "repeatmasker": (read_masked_tiles, "RepeatMasker"),
    }[job.params.finder]
    track = join_tracks(map(read, job.input))
    save_frame(track, job.output.track)
    write_record({"engine": engine, "read": len(track), "kept": len(track)}, job.output.record)
