#!/usr/bin/env bash
# Run the demo through a one-node Slurm on loopback, and compare its tables with a local run's.
# Needs root, and Debian's slurm-wlm and munge. Usage: demo_on_slurm.sh [FOLDER_OF_A_LOCAL_RUN]
set -euo pipefail
# A private mount namespace keeps this Slurm's config away from the machine's own.
[ -n "${IN_NAMESPACE:-}" ] || IN_NAMESPACE=1 exec unshare --mount "$0" "$@"

project=$(cd "$(dirname "$0")/../.." && pwd)
local_run=$(realpath "${1:-$project}")
scratch=$(mktemp -d)
chmod 755 "$scratch"
host=$(hostname -s)
trap 'kill $(jobs -p) 2>/dev/null' EXIT
mkdir -p "$scratch"/{etc,state,spool,munge,run} /etc/slurm
mount --bind "$scratch/etc" /etc/slurm
printf '127.0.0.1 localhost %s\n' "$host" >"$scratch/hosts"
mount --bind "$scratch/hosts" /etc/hosts

cat >/etc/slurm/slurm.conf <<CONF
ClusterName=local
SlurmctldHost=$host(127.0.0.1)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$scratch/munge/socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
SlurmdParameters=config_overrides
ReturnToService=2
MinJobAge=3600
NodeName=$host NodeAddr=127.0.0.1 CPUs=8 RealMemory=16000
PartitionName=main Nodes=ALL Default=YES MaxTime=INFINITE State=UP
CONF

(umask 077 && head -c 128 /dev/urandom >"$scratch/munge/key")
munged --foreground --force --socket "$scratch/munge/socket" --key-file "$scratch/munge/key" \
    --pid-file "$scratch/munge/pid" --seed-file "$scratch/munge/seed" 2>"$scratch/munged.log" &
sleep 1
slurmctld -D >"$scratch/slurmctld.log" 2>&1 &
slurmd -D >"$scratch/slurmd.log" 2>&1 &
timeout 60 bash -c 'until sinfo --noheader 2>/dev/null | grep -q idle; do sleep 1; done'

cd "$scratch/run"
# This Slurm keeps no accounts, so job states must come from squeue.
"$project/.venv/bin/snakemake" --snakefile "$project/Snakefile" \
    --configfile "$project/config/demo.yaml" --profile "$project/config/profiles/slurm" \
    --slurm-status-command squeue --slurm-init-seconds-before-status-checks 2 \
    --seconds-between-status-checks 2
diff -r results/tables "$local_run/results/tables"
echo "The tables from Slurm equal those of the local run. Its files are in $scratch/run."
