"""A small sample of benchmarks/admission_differential.py."""

from random import Random

from tests.admission import comparison
from tests.admission.pods import random_deployment, random_pod
from tests.differential.sites import load_seeds


def disagreements(outcomes):
    return [outcome for outcome in outcomes if not outcome.agrees]


def test_pods_fail_the_same_pod_security_checks(control_plane):
    random = Random(2)
    pods = [random_pod(random, f"p{index}") for index in range(80)]
    outcomes = comparison.compare_pod_security(control_plane(), pods, random)
    assert disagreements(outcomes) == []
    assert len({check for outcome in outcomes for check in outcome.server}) >= 10
    assert sum(not outcome.server for outcome in outcomes) >= 15


def test_policies_give_the_same_messages(control_plane):
    random = Random(3)
    objects = [*(random_pod(random, f"p{index}") for index in range(10)), random_deployment(random, "d")]
    cases, params = comparison.own_cases()
    outcomes = comparison.compare_policies(control_plane(), cases, params, objects)
    assert disagreements(outcomes) == []
    assert {outcome.subject for outcome in outcomes if outcome.ours is None} <= {"authorizer", "user-or-object"}
    assert len({outcome.subject for outcome in outcomes if outcome.ours}) >= 28


def test_a_policy_sees_the_same_defaults(control_plane):
    seeds = [seed for name in ("everyday", "workloads", "jobs", "network") for seed in load_seeds(name)]
    objects = [comparison.placed(seed.obj, "default") for seed in seeds]
    outcomes = list(comparison.compare_defaults(control_plane(), objects))
    assert disagreements(outcomes) == []
    assert {"Deployment", "StatefulSet", "Job", "CronJob", "Service"} <= {outcome.subject for outcome in outcomes}
