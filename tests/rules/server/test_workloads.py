"""Workloads, Jobs and scaling: a change to a valid object, what it draws, and what the real server says."""

import copy

import pytest
import yaml

from tests.support import ROOT, findings, load

SEEDS = {
    item["metadata"]["name"]: item
    for name in ("workloads", "jobs", "scaling")
    for item in load(ROOT / f"tests/differential/seeds/{name}.yaml")
}
INVALID, MISSING, CONFLICT, REFUSED = "invalid-value", "missing-field", "conflicting-fields", "pods-refused"
POD, LABELS, JOB = "spec.template.spec", "spec.template.metadata.labels", "spec.jobTemplate.spec"
ROLL, UPDATE = "spec.strategy.rollingUpdate", "spec.updateStrategy.rollingUpdate"
FAILURE, SUCCESS = "spec.podFailurePolicy.rules.0", "spec.successPolicy.rules.0"
CLAIM, TARGET = "spec.volumeClaimTemplates.0", "spec.scaleTargetRef"
GENERATED = {"spec.manualSelector": None, "spec.selector": None}
UNLABELLED = {LABELS: None}
GOOD_SCHEDULES = [
    "@daily",
    "@every 1h30m",
    "@every .5s",
    "? * ? * *",
    "+5 1/2 *-3 dec SUN",
    "1,,2 * * * *",
    " 0 0 * * 6 ",
]
BAD_SCHEDULES = [
    *(
        "@reboot",
        "@Daily",
        " @daily",
        "@every 1d",
        "@every 5",
        "@every 9999999h",
        "* * * *",
        "0 * * * * *",
        "60 * * * *",
        "0 24 * * *",
    ),
    *("0 0 0 * *", "0 0 L * *", "0 0 * 13 *", "0 0 * * 7", "0 0 * * fri-mon", "*/0 * * * *", "1/2/3 * * * *"),
    *("1-2-3 * * * *", "-1 * * * *", "0 0 * * 1#2", "CRON_TZ=UTC 0 0 * * *", "TZ=UTC 0 0 * * *"),
]

# The seed, the changes (None removes), the rule or None, and its place if that is not the last change.
CASES = [
    *[(name, {}, None) for name in SEEDS],
    *[(name, {"spec": None}, MISSING, "apiVersion") for name in ("rolling", "controller", "manual", "by-cpu")],
    ("rolling", {f"{LABELS}.app": "db"}, CONFLICT, "spec.selector.matchLabels.app"),
    ("rolling", {f"{LABELS}.canary": "a"}, CONFLICT, "spec.selector.matchExpressions.1"),
    ("rolling", {"spec.selector": {}}, MISSING),
    ("rolling", {f"{POD}.restartPolicy": "Never"}, INVALID),
    ("rolling", {f"{POD}.activeDeadlineSeconds": 5}, CONFLICT),
    ("rolling", {"spec.strategy.type": "Recreate"}, CONFLICT, ROLL),
    ("rolling", {f"{ROLL}.maxUnavailable": "0%"}, INVALID),
    ("rolling", {f"{ROLL}.maxUnavailable": "101%"}, INVALID),
    ("rolling", {f"{ROLL}.maxSurge": "200%"}, None),
    ("rolling", {"spec.progressDeadlineSeconds": 10}, INVALID),
    ("rolling", {"spec.progressDeadlineSeconds": None, "spec.minReadySeconds": 600}, INVALID),
    ("rolling", {f"{POD}.containers.0.image": "web "}, REFUSED),
    ("rolling", {f"{POD}.schedulingGates": [{"name": "wait"}], f"{POD}.nodeName": "a"}, REFUSED),
    ("rolling", {"metadata.annotations": {"deprecated.deployment.rollback.to": "1"}}, None),
    ("rolling", {f"{POD}.priority": 5}, REFUSED),
    ("store", {f"{POD}.preemptionPolicy": "Never"}, REFUSED),
    ("store", {f"{POD}.hostNetwork": True}, None),
    ("controller", {"spec.selector": None}, None),
    ("controller", {"spec.selector": None, **UNLABELLED}, MISSING, "spec"),
    ("controller", {"spec.selector.app": "db"}, CONFLICT),
    ("surging", {f"{UPDATE}.maxUnavailable": None}, CONFLICT, f"{UPDATE}.maxSurge"),
    ("surging", {f"{UPDATE}.maxSurge": None}, INVALID, f"{UPDATE}.maxUnavailable"),
    ("surging", {f"{UPDATE}.maxSurge": "101%"}, INVALID),
    ("surging", {"spec.updateStrategy.type": "OnDelete", f"{UPDATE}.maxSurge": -1}, None),
    ("store", {"spec.updateStrategy.type": "OnDelete"}, CONFLICT, UPDATE),
    ("store", {"spec.serviceName": "a.b"}, INVALID),
    ("store", {"metadata.name": "a" * 53}, REFUSED),
    ("store", {f"{POD}.containers.0.name": "Main"}, INVALID),
    ("store", {f"{POD}.containers.0.volumeMounts.0.name": "date"}, "dangling-reference"),
    ("store", {f"{POD}.volumes": [{"name": "scratch"}, {"name": "data", "hostPath": {"path": ""}}]}, None),
    ("store", {f"{POD}.hostname": "A_", f"{POD}.subdomain": "A_"}, None),
    ("store", {f"{POD}.containers.0.volumeMounts": None, f"{CLAIM}.metadata.name": "Data"}, INVALID),
    ("store", {f"{POD}.containers.0.volumeMounts": None, f"{CLAIM}.metadata.name": "a.b"}, INVALID),
    ("store", {f"{POD}.containers.0.volumeMounts": None, f"{CLAIM}.metadata.name": None}, MISSING, f"{CLAIM}.metadata"),
    ("store", {f"{CLAIM}.spec.accessModes": None}, MISSING, f"{CLAIM}.spec"),
    ("manual", {f"{POD}.restartPolicy": None}, MISSING, POD),
    ("manual", {"spec.selector": None}, MISSING, "spec"),
    ("manual", {"spec.selector": {}}, None),
    ("manual", {"spec.manualSelector": False}, CONFLICT, "spec.selector"),
    ("manual", {"spec.manualSelector": False, "spec.selector.matchLabels": {"job-name": "manual"}}, None),
    ("manual", {"metadata.name": "a" * 64}, None),
    ("manual", {**GENERATED, "metadata.name": "a" * 64}, INVALID),
    ("manual", {**GENERATED, f"{LABELS}.controller-uid": "a"}, INVALID),
    ("manual", {**GENERATED, f"{LABELS}.job-name": "other"}, INVALID),
    ("manual", {"spec.completionMode": "Indexed"}, None),
    ("manual", {"spec.completionMode": "Indexed", "spec.parallelism": 2}, MISSING, "spec"),
    ("manual", {"spec.backoffLimitPerIndex": 1}, CONFLICT),
    ("manual", {"spec.maxFailedIndexes": 1}, MISSING, "spec"),
    ("manual", {"spec.successPolicy": {"rules": [{"succeededCount": 1}]}}, CONFLICT),
    ("indexed", {**UNLABELLED, "metadata.name": "a" * 61}, None),
    ("indexed", {**UNLABELLED, "metadata.name": "a" * 62}, INVALID),
    ("indexed", {**UNLABELLED, "metadata.name": "a.b"}, INVALID),
    ("indexed", {"spec.parallelism": 100001}, INVALID),
    ("indexed", {"spec.maxFailedIndexes": 9}, INVALID),
    ("indexed", {"spec.completions": 100001, "spec.maxFailedIndexes": None}, MISSING, "spec"),
    ("indexed", {"spec.completions": 100001, "spec.maxFailedIndexes": 10001}, INVALID),
    ("indexed", {"spec.completions": 100001, "spec.parallelism": 10001}, INVALID),
    ("indexed", {"spec.backoffLimitPerIndex": None, "spec.maxFailedIndexes": None}, MISSING, "spec"),
    ("indexed", {"spec.managedBy": "queue"}, INVALID),
    ("indexed", {"spec.podReplacementPolicy": "TerminatingOrFailed"}, INVALID),
    ("indexed", {f"{POD}.restartPolicy": "OnFailure"}, INVALID),
    ("indexed", {f"{FAILURE}.onExitCodes.containerName": "other"}, "dangling-reference"),
    ("indexed", {f"{FAILURE}.onExitCodes.values.0": 0}, INVALID),
    ("indexed", {f"{FAILURE}.onExitCodes.values.1": 1}, "duplicate-value"),
    ("indexed", {f"{FAILURE}.onExitCodes.values": [2, 1]}, INVALID),
    ("indexed", {f"{FAILURE}.onPodConditions": [{"type": "Ready"}]}, CONFLICT),
    ("indexed", {"spec.successPolicy.rules": [{"succeededCount": n % 8} for n in range(21)]}, INVALID),
    ("indexed", {SUCCESS: {}}, MISSING),
    ("indexed", {f"{SUCCESS}.succeededCount": 5}, INVALID),
    *[
        ("indexed", {f"{SUCCESS}.succeededIndexes": bad}, INVALID)
        for bad in ("0-8", "3,1", "1-1", "0-3,3", "0, 1", "a")
    ],
    *[("nightly", {"spec.schedule": schedule}, None) for schedule in GOOD_SCHEDULES],
    *[("nightly", {"spec.schedule": schedule}, INVALID) for schedule in BAD_SCHEDULES],
    *[("nightly", {"spec.timeZone": zone}, None) for zone in ("UTC", "Etc/GMT+5", "US/Pacific", "Asia/Calcutta")],
    *[
        ("nightly", {"spec.timeZone": zone}, INVALID)
        for zone in ("", "Local", "europe/paris", "PST", "UTC+1", "Europe")
    ],
    ("nightly", {"metadata.name": "a" * 52}, None),
    ("nightly", {"metadata.name": "a" * 53}, INVALID),
    ("nightly", {f"{JOB}.selector": {}}, CONFLICT),
    ("nightly", {f"{JOB}.manualSelector": True}, CONFLICT),
    ("nightly", {"spec.jobTemplate.metadata.labels.app": "a b"}, REFUSED),
    ("by-cpu", {"spec.maxReplicas": 1}, INVALID),
    ("by-cpu", {"spec.minReplicas": 0}, INVALID),
    ("by-cpu", {f"{TARGET}.apiVersion": None}, MISSING, TARGET),
    ("by-cpu", {f"{TARGET}.apiVersion": "v1"}, INVALID),
    ("by-cpu", {f"{TARGET}.apiVersion": "v1", f"{TARGET}.kind": "ReplicationController"}, None),
    ("by-metrics", {"spec.metrics.0.type": "Pods"}, MISSING, "spec.metrics.0"),
    ("by-metrics", {"spec.metrics.0.resource.target.averageValue": "1"}, CONFLICT),
    ("by-metrics", {"spec.metrics.1.containerResource.name": "gpu"}, INVALID),
    ("by-metrics", {"spec.metrics.3.object.target.averageValue": "1"}, None),
    ("by-metrics", {"spec.metrics.4.external.target.averageValue": "1"}, CONFLICT),
    ("by-metrics", {"spec.behavior.scaleUp.policies": []}, INVALID),
    ("at-least", {"spec.maxUnavailable": 1}, CONFLICT),
    ("at-least", {"spec.minAvailable": "101%"}, INVALID),
    ("at-least", {"spec": None}, None),
]
OLD_CASES = [
    ("store", {f"{POD}.containers.0.name": "Main"}, REFUSED),
    ("store", {f"{CLAIM}.spec.accessModes": None}, REFUSED, f"{CLAIM}.spec"),
    ("store", {"spec.serviceName": "a.b"}, REFUSED),
    ("store", {f"{LABELS}.tier": "a b"}, INVALID),
    ("store", {f"{POD}.restartPolicy": "Never"}, INVALID),
    ("nightly", {"spec.schedule": "CRON_TZ=Asia/Tokyo 0 0 * * *"}, None),
    ("nightly", {"spec.schedule": "CRON_TZ=Asia/Nowhere 0 0 * * *"}, INVALID),
    ("by-cpu", {f"{TARGET}.apiVersion": None}, None),
]
NEWER_FIELDS = {"store": {"spec.ordinals": None}, "nightly": {"spec.timeZone": None}}
ALL = [("1.34", *case) for case in CASES] + [
    ("1.24", seed, NEWER_FIELDS.get(seed, {}) | changes, *rest) for seed, changes, *rest in OLD_CASES
]
each_case = pytest.mark.parametrize("case", ALL, ids=lambda case: f"{case[0]} {case[1]} {case[2]}"[:150])


def steps(path):
    return [int(step) if step.isdigit() else step for step in path.split(".")]


def changed(seed, changes):
    result = copy.deepcopy(SEEDS[seed])
    for path, value in changes.items():
        *parents, key = steps(path)
        holder = result
        for step in parents:
            holder = holder[step]
        if value is None:
            del holder[key]
        else:
            holder[key] = value
    return result


def line_of(path, text):
    node = at = yaml.compose(text)
    for step in steps(path):
        at, node = (
            (node.value[step],) * 2 if isinstance(step, int) else next(p for p in node.value if p[0].value == step)
        )
    return at.start_mark.line + 1


@each_case
def test_finding(tmp_path, case):
    version, seed, changes, rule, *place = case
    text = yaml.safe_dump(changed(seed, changes), sort_keys=False)
    found = findings(tmp_path, text, "--kube-version", version)
    severity = "warning" if rule == REFUSED else "error"
    expected = [(rule, severity, line_of([*changes, *place][-1], text))] if rule else []
    assert [(item["rule"], item["severity"], item["line"]) for item in found] == expected, found


@each_case
def test_the_server_agrees(control_plane, case):
    version, seed, changes, rule, *_ = case
    reply = control_plane(version).client.dry_run(changed(seed, changes))
    assert reply.ok == (rule in (None, REFUSED)), reply.message


@pytest.mark.parametrize("case", [case for case in CASES if case[2] == REFUSED and case[0] == "rolling"], ids=str)
def test_the_server_refuses_the_pods(control_plane, case):
    template = changed(*case[:2])["spec"]["template"]
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "made"}, "spec": template["spec"]}
    assert control_plane("1.34").client.dry_run(pod).status in (403, 422)


def test_an_indexed_cron_job_gets_no_default_for_completions(tmp_path):
    """Not put to the server: 1.34 drops the connection."""
    (found,) = findings(tmp_path, yaml.safe_dump(changed("nightly", {f"{JOB}.completions": None})))
    assert found["message"] == f"{JOB} needs completions with the completionMode Indexed"
