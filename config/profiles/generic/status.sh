#!/bin/sh
# Say whether the job $1 is "running", or ended in "success" or "failed". Snakemake has no other
# way to learn that the scheduler killed a job. This asks PBS Pro: change it to your scheduler.
answer=$(qstat -x -f "$1" 2>&1)
case $answer in
*"job_state = F"*)
    if echo "$answer" | grep -q "Exit_status = 0$"; then echo success; else echo failed; fi
    ;;
*"job_state = "*) echo running ;;
*"Unknown Job Id"*) echo failed ;;
*"annot connect"* | *"Connection refused"*) echo running ;; # the server may come back
*)
    echo "qstat -x -f $1: $answer" >&2
    exit 1
    ;;
esac
