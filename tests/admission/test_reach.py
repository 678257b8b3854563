"""Judging a part of an object, once for all that look alike, gives what judging each whole object gives."""

import json
from random import Random

import pytest

from gitops_accel.cluster.version import Version
from gitops_accel.core.objects import KubeObject
from gitops_accel.pipeline.checking.context import new_context
from gitops_accel.rules.admission.bindings import bindings_for
from gitops_accel.rules.admission.judging import judge, screen
from gitops_accel.rules.admission.reach import Reach, paths_read, pruned, tree_of
from gitops_accel.rules.admission.requests import MADE_KINDS, made_by, request_for
from gitops_accel.rules.admission.views import draft_of, finished, view_of
from gitops_accel.rules.cel.policy import program_of
from gitops_accel.source.document import Source
from tests.admission.comparison import API, manifest, own_cases, placed
from tests.admission.pods import random_deployment, random_pod
from tests.differential.sites import load_seeds

TOKEN_PATH = "/var/run/secrets/kubernetes.io/serviceaccount"
EXTRAS = [
    {"serviceAccount": "robot"},
    {"automountServiceAccountToken": False},
    {"automountServiceAccountToken": True, "serviceAccountName": "robot"},
    {"hostNetwork": True, "containers": [{"name": "c", "image": "a", "ports": [{"containerPort": 80}]}]},
    {"runtimeClassName": "${RUNTIME}"},
    {"containers": [{"name": "c", "image": "${IMAGE}"}]},
    {
        "hostNetwork": True,
        "initContainers": [{"name": "i", "image": "a", "ports": [{"containerPort": 80}]}],
        "containers": [{"name": "c", "image": "a", "volumeMounts": [{"name": "v", "mountPath": TOKEN_PATH}]}],
    },
    {},
]
AROUND = [
    manifest("v1", "Namespace", "a", {"tier": "a"}),
    placed(manifest("v1", "ServiceAccount", "robot", automountServiceAccountToken=False, imagePullSecrets=[{}]), "a"),
    placed(manifest("v1", "LimitRange", "range", spec={"limits": [{"type": "Container", "max": {"a.io/b": 1}}]}), "b"),
]


def varied_objects(count):
    random = Random(4)
    for index in range(count):
        kind = random.choice(["Pod", "Pod", "Deployment", "DaemonSet", "StatefulSet", "Job"])
        obj = (random_pod if kind == "Pod" else random_deployment)(random, f"p{index}") | {"kind": kind}
        obj["spec"].get("template", obj)["spec"] |= EXTRAS[index % len(EXTRAS)]
        if kind == "StatefulSet":
            obj["spec"]["volumeClaimTemplates"] = [{"metadata": {"name": "v"}}]
        obj |= {"apiVersion": "batch/v1"} if kind == "Job" else {}
        yield placed(obj, random.choice(["a", "a", "b", None]))


def parsed(objects):
    return [
        KubeObject(Source("a.yaml", json.dumps(obj)).documents[0], "a.yaml", obj["apiVersion"], obj["kind"])
        for obj in objects
    ]


def requests_in(context):
    for item in context.objects:
        yield from (request_for(item, context), *made_by(item, MADE_KINDS, context))


def test_each_policy_gives_the_same_verdict_on_its_part_as_on_the_whole():
    cases, params = own_cases()
    common = parsed([*varied_objects(28), *AROUND, *(placed(obj, "a") for obj in params)])
    views, outcomes, kept = {}, [], 0
    for case in cases:
        name = case.policy["metadata"]["name"]
        spec = {"policyName": name, "validationActions": ["Deny"]} | case.binding
        own = parsed([case.policy, manifest(API, "ValidatingAdmissionPolicyBinding", name, spec=spec)])
        context = new_context(None, Version(1, 34), [*common, *own])
        panels = set()
        for index, request in enumerate(requests_in(context)):
            if panel := bindings_for("a.yaml", context).panel_for(request.item):
                view = views[index] = views.get(index) or view_of(request, context)
                reasons = []
                breaches = list(judge(panel.bounds[0], request, view, context, reasons.append))
                outcomes.append(screen(request, panel, context))
                assert outcomes[-1] == (None if breaches else reasons), (name, request.owner.root.value)
                panels.add(panel)
        kept += sum(len(panel.verdicts) for panel in panels)
    assert min(outcomes.count(None), outcomes.count([]), sum(map(bool, outcomes))) > 50
    assert kept < len(outcomes)


def paths_in(value, path=()):
    for key, item in value.items() if type(value) is dict and len(path) < 5 else ():
        yield (*path, key)
        yield from paths_in(item, (*path, key))


def test_each_field_is_the_same_when_only_it_is_read():
    seeds = [seed.obj for name in ("everyday", "workloads", "jobs", "network") for seed in load_seeds(name)]
    context = new_context(None, Version(1, 34), parsed([*varied_objects(32), *AROUND, *seeds]))
    compared = 0
    for request in requests_in(context):
        whole = view_of(request, context)
        for path in {*paths_in(whole.value), *paths_in(whole.alternative)}:
            part = finished(
                draft_of(request, Reach(tree_of([path], request.resource.shape)), context), request, context
            )
            only = None
            for key in reversed(path):
                only = {key: only}
            assert pruned(part.value, only) == pruned(whole.value, only), (path, request.owner.root.value)
            assert pruned(part.alternative or part.value, only) == pruned(whole.alternative or whole.value, only), path
            assert part.unknown == whole.unknown
            compared += 1
    assert compared > 1000


@pytest.mark.parametrize(
    ("expression", "paths"),
    [
        ("has(object.spec.a) && object . ?metadata // x\n.labels['b'] == 'object.c'", ["spec.a", "metadata.labels"]),
        ("object.spec.all (key, key != '')", ["spec"]),
        ("object.spec[variables.key].a", ["spec", "kind"]),
        ("[object].all(o, o.spec.a)", [""]),
        ("object.size() > 1 || oldObject.spec.a", [""]),
        (r"br'\' == object.data.a || br'\' == b''", ["data.a"]),
    ],
)
def test_a_value_that_escapes_is_read_whole(expression, paths):
    program = program_of(expression, (("key", "object.kind"), ("unused", "object.status")))
    assert sorted(".".join(path) for path in paths_read(program)) == sorted(paths)
