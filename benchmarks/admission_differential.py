"""Compare the admission rules with the real kube-apiserver.

    python -m benchmarks.admission_differential security [--count N] [--seed S] [--kube-version X.Y]
    python -m benchmarks.admission_differential policies [--policies PATH...] [--objects PATH...]
    python -m benchmarks.admission_differential defaults [--objects PATH...]

`security` compares the checks that each random pod fails. `policies` compares each policy's messages on each object.
`defaults` compares every field of an object as a policy sees it. Exits with 1 if there is a disagreement.

`--policies` names files or folders with policies, and the CRDs and objects of their parameters. Each policy gets a
binding, with the first object of its paramKind.
"""

import argparse
import json
import sys
from collections import defaultdict
from pathlib import Path
from random import Random

from gitops_accel.cluster.version import Version
from gitops_accel.rules.builtin.apis import find_api, kinds_listed
from gitops_accel.source.parser import parse
from gitops_accel.source.placeholders import holds_placeholder
from tests.admission import comparison
from tests.admission.pods import random_deployment, random_pod
from tests.differential.sites import SEEDS
from tests.e2e.control_plane import ControlPlane
from tests.e2e.programs import CURRENT


class PlaneWithServiceAccounts(ControlPlane):
    """As on a real cluster, pods get a service account and its token."""

    def _spawn(self, program, *arguments):
        return super()._spawn(program, *(argument.replace("=ServiceAccount,", "=") for argument in arguments))

    def add_namespaces(self, names):
        for name in names:
            self.ensure_namespace(name)
            self.client.apply(comparison.placed(comparison.manifest("v1", "ServiceAccount", "default"), name))


def objects_in(paths):
    files = [file for path in map(Path, paths) for file in (sorted(path.rglob("*.y*ml")) if path.is_dir() else [path])]
    documents = (item for file in files for item in parse(file.read_text(errors="replace")).documents)
    return [
        item
        for item in documents
        if isinstance(item, dict) and {"apiVersion", "kind"} <= item.keys() and isinstance(item.get("metadata"), dict)
    ]


def servable(objects, version):
    """The built-in ones, once each."""
    apis = ((obj, find_api(str(obj["apiVersion"]), str(obj["kind"]), Version.of(version))) for obj in objects)
    kept = (obj for obj, api in apis if api and api.exists_in(Version.of(version)) and not api.off)
    return list({json.dumps(obj, sort_keys=True): obj for obj in kept if not holds_placeholder(obj)}.values())


def given_cases(plane, paths):
    objects = objects_in(paths)
    crds = [obj for obj in objects if obj["kind"] == "CustomResourceDefinition"]
    plane.install_crds(*crds)
    cases, params = [], {}
    for policy in (obj for obj in objects if obj["kind"] == "ValidatingAdmissionPolicy"):
        for entry in policy["spec"].get("validations", ()):
            # The server drops a warning that quotes an expression with a line break.
            if "//" not in entry["expression"]:
                entry["expression"] = " ".join(entry["expression"].split())
        kind = policy["spec"].get("paramKind", {}).get("kind")
        param = next((obj for obj in objects if obj["kind"] == kind), None)
        if (kind and not param) or not plane.client.dry_run(policy).ok:
            print(f"left out, as refused or without parameters: {policy['metadata']['name']}")
        elif param:
            params[kind] = param
            reference = {"name": param["metadata"]["name"], "parameterNotFoundAction": "Deny"}
            cases.append(comparison.Case(policy, {"paramRef": reference}))
        else:
            cases.append(comparison.Case(policy, {}))
    return cases, list(params.values()), crds


def compare(plane, options):
    random = Random(options.seed)
    pods = [random_pod(random, f"p{index}") for index in range(options.count)]
    plane.add_namespaces(["default", *(f"policies-{index}" for index in range(40))])
    if options.what == "security":
        names = (version.replace(".", "-") for version in comparison.STANDARD_VERSIONS)
        plane.add_namespaces(f"level-{level}-{name}" for name in names for level in ("baseline", "restricted"))
        return comparison.compare_pod_security(plane, pods, random)
    objects = servable(objects_in(options.objects), plane.version)
    objects = objects or [*pods, *(random_deployment(random, f"d{index}") for index in range(options.count // 5))]
    if options.what == "defaults":
        objects += [] if options.objects else servable(objects_in([SEEDS]), plane.version)
        return list(comparison.compare_defaults(plane, [comparison.placed(obj, "default") for obj in objects], True))
    cases, params, crds = given_cases(plane, options.policies) if options.policies else (*comparison.own_cases(), [])
    objects = [obj for obj in objects if obj["kind"] not in kinds_listed("clusterScoped")]
    print(f"{len(cases)} policies, {len(objects)} objects")
    return comparison.compare_policies(plane, cases, params, objects, crds)


def report(outcomes):
    wrong, unchecked = defaultdict(list), defaultdict(int)
    for outcome in outcomes:
        unchecked[outcome.subject] += outcome.ours is None
        if not outcome.agrees:
            only = [sorted(outcome.server - outcome.ours), sorted(outcome.ours - outcome.server)]
            wrong[f"{outcome.subject}\n    server only: {only[0]}\n    ours only: {only[1]}"].append(outcome.obj)
    for gist, objects in wrong.items():
        print(f"{len(objects)} x {gist}\n    such as {objects[0]['kind']} {objects[0]['metadata'].get('name')}")
    print("unchecked:", {subject: count for subject, count in unchecked.items() if count})
    decided = [outcome for outcome in outcomes if outcome.ours is not None]
    agreed = [outcome for outcome in decided if outcome.agrees]
    breaches = sum(bool(outcome.server) for outcome in agreed)
    print(
        f"{len(agreed)} of {len(decided)} agree, {breaches} of them breaches; {len(outcomes) - len(decided)} unchecked"
    )
    return 1 if wrong else 0


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["security", "policies", "defaults"])
    parser.add_argument("--count", type=int, default=600, help="how many random pods (default: 600)")
    parser.add_argument("--seed", type=int, default=1, help="of the random numbers (default: 1)")
    parser.add_argument("--kube-version", default=CURRENT, help=f"of the server (default: {CURRENT})")
    parser.add_argument("--policies", nargs="+", metavar="PATH", help="in place of tests/admission/policies.yaml")
    parser.add_argument("--objects", nargs="+", default=[], metavar="PATH", help="in place of random pods")
    options = parser.parse_args()
    # The server drops the fields of a feature that is off, which cannot be known offline.
    flags = ["--feature-gates=ImageVolume=true,ClusterTrustBundle=true,ClusterTrustBundleProjection=true"]
    with PlaneWithServiceAccounts(options.kube_version, flags if options.what == "defaults" else []) as plane:
        return report(compare(plane, options))


if __name__ == "__main__":
    sys.exit(main())
