# For any scheduler with a submit command. These three commands are PBS Pro's: change them to yours.
executor: cluster-generic
cluster-generic-submit-cmd: >-
  qsub -V -l select=1:ncpus={threads}:mem={resources.mem_mb}mb -l walltime={resources.runtime}:00
cluster-generic-status-cmd: status.sh # in this folder; without it, a killed job hangs the run
cluster-generic-cancel-cmd: qdel
jobs: 200
local-cores: 2 # downloads and the report, on the login node
retries: 2 # each with more memory and time
latency-wait: 60

# Short jobs travel together, so that none waits in the queue for longer than it runs.
groups:
  collect_sequences: read
  prepare_track: read
  join_scan: join
  compute_luo_feature: features
  apply_protocol: protocols
  score_predictions: scores
  score_benchmark: scores
group-components: { read: 2, join: 2, features: 2, protocols: 2, scores: 2 }
