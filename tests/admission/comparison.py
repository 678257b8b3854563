"""The same objects before the real API server and before `validate`."""

import json
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from gitops_accel.cluster.version import Version
from gitops_accel.core.objects import KubeObject
from gitops_accel.pipeline.checking.context import new_context
from gitops_accel.pipeline.checking.validate import validate_sources
from gitops_accel.rules.admission.requests import request_for
from gitops_accel.rules.admission.views import view_of
from gitops_accel.source.document import Source
from tests.support import load

API = "admissionregistration.k8s.io/v1"
# The server cuts its warnings short beyond 4 kB, so only so many policies share a namespace.
POLICIES_PER_NAMESPACE = 6
STANDARD_VERSIONS = ("latest", "v1.0", "v1.18", "v1.21", "v1.22", "v1.24", "v1.26", "v1.28", "v1.30", "v1.33", "v1.99")
_MARK = "compare.example.com/group"


class Outcome(NamedTuple):
    subject: str
    obj: dict
    # What each holds against the object. Ours is None where it was left unchecked.
    server: set
    ours: set | None

    @property
    def agrees(self):
        return self.ours in (None, self.server)


class Case(NamedTuple):
    policy: dict
    # The rest of its binding's spec.
    binding: dict


def manifest(api_version, kind, name, labels=None, **rest):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "labels": labels or {}}} | rest


def placed(obj, namespace):
    return obj | {"metadata": obj["metadata"] | {"namespace": namespace}}


def _rules(resources):
    return [
        {
            "apiGroups": ["*"],
            "apiVersions": ["*"],
            "operations": ["CREATE"],
            "resources": resources,
            "scope": "Namespaced",
        }
    ]


def own_cases():
    """The policies of policies.yaml, and their parameters."""
    cases = []
    for name, entry in load(Path(__file__).with_name("policies.yaml"))[0].items():
        spec = {"validations": [{"expression": entry}]} if isinstance(entry, str) else dict(entry)
        spec["matchConstraints"] = {"resourceRules": _rules(spec.pop("resources", ["pods"]))} | spec.pop("match", {})
        binding = {"paramRef": spec.pop("paramRef")} if "paramRef" in spec else {}
        cases.append(Case(manifest(API, "ValidatingAdmissionPolicy", name, spec=spec), binding))
    return cases, [manifest("v1", "ConfigMap", "limits", {"limits": "true"}, data={"most": "1"})]


def _validate(plane, around, objects):
    sources = [Source(f"{index}.yaml", json.dumps(obj)) for index, obj in enumerate(objects)]
    sources.append(Source("around.yaml", "\n---\n".join(map(json.dumps, around))))
    verdict = validate_sources(sources, None, Version.of(plane.version))
    assert [item.message for item in verdict.findings if item.rule == "internal-error"] == []
    return verdict


def compare_pod_security(plane, pods, random):
    """Each pod at a random level and version. Pods that the server finds invalid are left out."""
    namespaces, answered = {}, []
    for pod in pods:
        level, version = random.choice(["baseline", "restricted"]), random.choice(STANDARD_VERSIONS + ("latest",) * 4)
        name = f"level-{level}-{version.replace('.', '-')}"
        if name not in namespaces:
            labels = {
                "pod-security.kubernetes.io/enforce": level,
                "pod-security.kubernetes.io/enforce-version": version,
            }
            namespaces[name] = manifest("v1", "Namespace", name, labels)
            plane.client.apply(namespaces[name]).expect_ok()
        reply = plane.client.dry_run(pod := placed(pod, name))
        if reply.ok or "violates PodSecurity" in reply.message:
            reasons = re.sub(r" \((?:[^()]|\([^()]*\))*\)", "", reply.message.partition('": ')[2])
            answered.append((pod, set() if reply.ok else set(reasons.replace("profiles", "profile").split(", "))))
    ours = defaultdict(set)
    for item in _validate(plane, namespaces.values(), [pod for pod, _ in answered]).findings:
        if item.rule == "unknown-field" and Version.of(plane.version) < Version(1, 25):
            ours[item.span.path] = None  # these servers drop such a field, where we report it and stop
        elif (item.rule, item.severity) == ("pod-security", "error"):
            ours[item.span.path] = {label for label, _ in item.details} - {"enforce"}
    return [
        Outcome(pod["metadata"]["namespace"], pod, checks, ours[f"{index}.yaml"])
        for index, (pod, checks) in enumerate(answered)
    ]


def compare_policies(plane, cases, params, objects, crds=()):
    """Bound with Warn, so that the server tells of every breach. Each is known by its message, or as a failure."""
    groups = [cases[start : start + POLICIES_PER_NAMESPACE] for start in range(0, len(cases), POLICIES_PER_NAMESPACE)]
    namespaces = [f"policies-{index}" for index in range(len(groups))]
    installed = [_objects_for(group, params, name) for group, name in zip(groups, namespaces, strict=True)]
    everything = [obj for around in installed for obj in around]
    try:
        for obj in everything:
            plane.client.apply(obj).expect_ok()
        _wait_until_in_force(plane, namespaces[-1])
        return [
            outcome
            for group, name, around in zip(groups, namespaces, installed, strict=True)
            for outcome in _compare_group(plane, group, [*crds, *around], [placed(obj, name) for obj in objects])
        ]
    finally:
        for obj in everything:
            if obj["kind"] != "Namespace":
                plane.client.delete(obj)


def _binding(name, namespace, **more):
    match = {"namespaceSelector": {"matchLabels": {_MARK: namespace}}}
    spec = {"policyName": name, "validationActions": ["Warn"], "matchResources": match} | more
    return manifest(API, "ValidatingAdmissionPolicyBinding", name, spec=spec)


def _objects_for(cases, params, namespace):
    return [
        manifest("v1", "Namespace", namespace, {_MARK: namespace, "tier": "a"}),
        *(
            placed(obj, namespace) if obj["kind"] == "ConfigMap" or "namespace" in obj["metadata"] else obj
            for obj in params
        ),
        *(case.policy for case in cases),
        *(_binding(case.policy["metadata"]["name"], namespace, **case.binding) for case in cases),
    ]


def _wait_until_in_force(plane, namespace):
    """The server reads policies in order, so the last one stands for all."""
    spec = {
        "matchConstraints": {"resourceRules": _rules(["configmaps"])},
        "validations": [{"expression": "request.name != 'probe'"}],
    }
    last = [manifest(API, "ValidatingAdmissionPolicy", "last", spec=spec), _binding("last", namespace)]
    for obj in last:
        plane.client.apply(obj).expect_ok()
    probe = placed(manifest("v1", "ConfigMap", "probe"), namespace)
    plane.wait_for(lambda: "'last'" in "".join(plane.client.dry_run(probe).warnings), "the policies to be in force", 60)
    for obj in last:
        plane.client.delete(obj)


def _gist(message):
    is_failure = re.search(r"resulted in error|^its expression fails|fails to evaluate", message)
    return "failure" if is_failure else " ".join(message.split())


def _compare_group(plane, cases, around, objects):
    answered = [(obj, reply) for obj in objects if (reply := plane.client.dry_run(obj)).ok]
    verdict = _validate(plane, around, [obj for obj, _ in answered])
    ours = defaultdict(set)
    for item in verdict.findings:
        if item.rule == "admission-policy" and (
            told := re.match(r"policy (\S+) warns of (?!the ).*?: (.*)", item.message, re.S)
        ):
            ours[item.span.path, told[1]].add(_gist(told[2]))
    unchecked = {
        (item.path, item.reason.split()[1]) for item in verdict.unchecked if "that it makes" not in item.reason
    }
    for index, (obj, reply) in enumerate(answered):
        theirs = defaultdict(set)
        for warning in reply.warnings:
            text = re.sub(r"\\(.)", r"\1", warning.partition('"')[2][:-1])
            if told := re.match(
                r"Validation failed for ValidatingAdmissionPolicy '(.*?)' with binding '.*?': (.*)", text, re.S
            ):
                theirs[told[1]].add(_gist(told[2]))
        for name in (case.policy["metadata"]["name"] for case in cases):
            key = f"{index}.yaml", name
            yield Outcome(
                name, obj, theirs[name], None if key in unchecked and ours[key] <= theirs[name] else ours[key]
            )


def compare_defaults(plane, objects, has_service_accounts=False):
    """Where our copy of each object differs from the server's, but for the fields that we hold to be unknown."""
    for obj in objects:
        if not (reply := plane.client.dry_run(obj)).ok:
            continue
        item = KubeObject(Source("a.yaml", json.dumps(obj)).documents[0], "a.yaml", obj["apiVersion"], obj["kind"])
        context = new_context(None, Version.of(plane.version), [item])
        view = view_of(request_for(item, context), context)
        if view.doubt is None:
            ignored = {
                name.rpartition(".")[2] if "/" not in name and "daemonset" not in name else name
                for name in view.unknown
            }
            if item.kind == "Pod" and not has_service_accounts:
                ignored |= {"serviceAccount", "serviceAccountName", "volumes", "volumeMounts"}
            theirs, ours = (set(_leaves(value, "", ignored)) for value in (reply.body, view.value))
            yield Outcome(obj["kind"], obj, theirs - ours, ours - theirs)


def _leaves(value, path, ignored):
    if isinstance(value, dict | list) and value:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if key not in ignored and item is not None:
                yield from _leaves(item, f"{path}.{key}", ignored)
    else:
        yield f"{path}={re.sub('kube-api-access-.....', 'token', json.dumps(value))}"
