"""Compare our fit decision with the real kube-scheduler on random clusters and pods.

    python -m benchmarks.scheduler_differential [--count N] [--seed S] [--record [FILE]] [--replay FILE]

Copies of each pod are created on an empty cluster until the scheduler refuses one. Half of the clusters have the
ExtendedResourceToleration admission plugin. Exits with 1 if there is a disagreement.
"""

import argparse
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from math import ceil
from random import Random

from tests.e2e.control_plane import ControlPlane
from tests.scheduling.generator import Generator
from tests.scheduling.trials import RECORDED, read_cases, trials_of, write_cases

PODS_PER_CLUSTER = 20


def copies_bound(plane, pod):
    """None if the API server refuses the pod."""
    client, namespace = plane.client, pod["metadata"]["namespace"]
    url = client.url("v1", "Pod", namespace=namespace)
    created = 0

    def decided():
        pods = client.list("v1", "Pod", namespace, fieldSelector="spec.nodeName=")
        reasons = [[item.get("reason") for item in left["status"].get("conditions", [])] for left in pods]
        return all("Unschedulable" in reason for reason in reasons) and {"refused": len(pods)}

    while True:
        for _ in range(1 + created // 2):
            metadata = pod["metadata"] | {"name": f"{pod['metadata']['name']}-{created}"}
            reply = client.request("POST", url, pod | {"metadata": metadata}, fieldValidation="Strict")
            if not created and reply.status in (403, 422):
                return None
            reply.expect_ok()
            created += 1
        if refused := plane.wait_for(decided, "the scheduler's verdicts")["refused"]:
            client.delete_all("v1", "Pod", namespace)
            return created - refused


def measure(plane, seed, index, tolerates):
    generator = Generator(Random(f"{seed}/{index}"), f"c{index}")
    for item in (*generator.objects, *generator.nodes):
        plane.client.create(item)
    nodes = plane.client.list("v1", "Node")
    for node in nodes:
        node["kind"], node["metadata"] = "Node", {key: node["metadata"].get(key) for key in ("name", "labels")}
        node["status"]["nodeInfo"] = {key: text for key, text in node["status"]["nodeInfo"].items() if text}
    case = {"tolerates": tolerates, "nodes": nodes, "objects": generator.objects, "pods": [], "bound": []}
    # A new scheduler cannot still see the last cluster's nodes.
    with plane.scheduler():
        while len(case["pods"]) < PODS_PER_CLUSTER:
            pod = generator.pod(f"pod-{len(case['pods'])}")
            if (bound := copies_bound(plane, pod)) is not None:
                case["pods"].append(pod)
                case["bound"].append(bound)
    plane.client.delete_all("v1", "Node")
    return case


def measure_all(seed, clusters):
    def half(tolerates):
        flags = ["--enable-priority-and-fairness=false"]
        flags += ["--enable-admission-plugins=ExtendedResourceToleration"] * tolerates
        cases = []
        with ControlPlane("1.34", flags) as plane:
            for index in range(tolerates, clusters, 2):
                cases.append(measure(plane, seed, index, tolerates))
                print(f"cluster {index + 1} of {clusters}", file=sys.stderr)
        return cases

    with ThreadPoolExecutor() as threads:
        return [case for cases in threads.map(half, (False, True)) for case in cases]


def report(cases):
    trials = []
    for number, case in enumerate(cases, 1):
        for trial in trials_of(case):
            trials.append(trial)
            if not trial.agrees:
                print(f"DISAGREE case {number}: {trial._replace(pod=trial.pod['metadata']['name'])}")
                print(f"    {json.dumps(trial.pod['spec'])}")
    exact = [trial for trial in trials if not trial.caveats]
    estimates = [trial for trial in trials if trial.caveats]
    binding = sum(bool(trial.bound) for trial in trials)
    print(f"{len(trials)} pods on {len(cases)} clusters; {binding} bind, in {sum(t.bound for t in trials)} copies")
    print(f"exact: {sum(trial.agrees for trial in exact)} of {len(exact)} agree on binding, copies and errors")
    print(
        f"estimates: {sum(trial.agrees for trial in estimates)} of {len(estimates)} agree on binding and errors, and "
        f"keep their upper bound; {sum(trial.copies == trial.bound for trial in estimates)} also have the same count"
    )
    return all(trial.agrees for trial in trials)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=1100, help="pods that the API server accepts")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--record", nargs="?", const=RECORDED, metavar="FILE", help="by default, the tests' sample")
    parser.add_argument("--replay", metavar="FILE", help="take the scheduler's side from a recording")
    arguments = parser.parse_args()
    start = time.monotonic()
    clusters = ceil(arguments.count / PODS_PER_CLUSTER)
    cases = read_cases(arguments.replay) if arguments.replay else measure_all(arguments.seed, clusters)
    if arguments.record:
        write_cases(cases, arguments.record)
    agreed = report(cases)
    print(f"{time.monotonic() - start:.0f} s")
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
