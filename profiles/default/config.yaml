# Snakemake loads this unasked, also beside a cluster's profile.
__use_yte__: true
__definitions__:
  - |
    def usable_mb():
        """Nine tenths of the machine's memory, or of what a container or a batch job is given."""
        from pathlib import Path

        import psutil

        limits, groups = [psutil.virtual_memory().total], Path("/proc/self/cgroup")
        for line in groups.read_text().splitlines() if groups.exists() else []:
            group = Path(line.split(":", 2)[2].lstrip("/"))
            for folder in (group, *group.parents):
                for name in (f"{folder}/memory.max", f"memory/{folder}/memory.limit_in_bytes"):
                    file = Path("/sys/fs/cgroup", name)
                    if file.is_file() and file.read_text().strip().isdigit():
                        limits.append(int(file.read_text()))
        return int(0.9 * min(limits) / 1e6)

keep-going: true # a dead source stops only what needs it
rerun-incomplete: true # a killed run resumes
scheduler: greedy # the default starts a solver for each choice, which takes longer than many jobs
# Snakemake's own rate. Each finished job leaves a timer that chooses jobs anew once per timespan,
# and with one second these take up much of a core after some hundreds of jobs.
max-jobs-per-timespan: 3000/30s
resources:
  local_mem_mb: ?usable_mb() # of the jobs that run on this machine at one time
