"""Drawn runs are read exactly, or refused. benchmarks/check_layouts.py tries many more seeds."""

import pytest

from trial_runs import try_a_run


@pytest.mark.parametrize("seed", range(60))
def test_a_drawn_run_is_read_exactly_or_refused(tmp_path, seed):
    trial = try_a_run(seed, tmp_path / "reads.fastq")
    if trial.refusal:
        assert not trial.must_be_read, trial
        assert "--" in trial.refusal, trial
    else:
        assert trial.exact_share >= 0.95, trial
