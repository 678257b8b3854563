"""Replays what kube-scheduler 1.34 did: python -m benchmarks.scheduler_differential --count 200 --seed 2 --record"""

import pytest

from tests.scheduling.trials import read_cases, trials_of

CASES = read_cases()


@pytest.mark.parametrize("number", range(len(CASES)))
def test_agrees_with_the_scheduler(number):
    trials = list(trials_of(CASES[number]))
    assert [trial for trial in trials if not trial.agrees] == []
    assert sum(bool(trial.caveats) for trial in trials) < len(trials) / 3


def test_the_sample_has_pods_that_bind_and_pods_that_do_not():
    counts = [count for case in CASES for count in case["bound"]]
    assert len(counts) / 4 < counts.count(0) < len(counts) * 3 / 4
    assert {case["tolerates"] for case in CASES} == {False, True}
