"""Mistakes in a Gaudi ClusterPolicy, and in a release of its operator."""

from collections.abc import Iterator

from gitops_accel.accelerators.gaudi import FACTS
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.objects import ChartRelease, KubeObject
from gitops_accel.core.pod_security import check_host_paths

checks = Checks()
_GROUP = "habanalabs.habana.ai"


@checks.kind("habana.ai/ClusterPolicy", "habanalabs.ai/ClusterPolicy", "gaudi.habana.ai/ClusterPolicy")
def policy_group(policy: KubeObject, context: Context) -> Iterator[Finding]:
    message = f"the Gaudi operator has no ClusterPolicy in the group {policy.group}"
    yield warning("gaudi-policy-group", policy.root["apiVersion"], message, f"use {_GROUP}/v1")


@checks.kind(f"{_GROUP}/ClusterPolicy")
def policy_serves_pods(policy: KubeObject, context: Context) -> Iterator[Finding]:
    spec, resource = policy.root["spec"], FACTS["resource"]
    mode = spec["accelerator_allocation_mode"]
    for workload in context.workloads if mode.text == "dra" else ():
        if any(request.resource == resource for request in workload.requests()):
            message = f"in mode dra, devices are claimed and not advertised, but {workload.owner} requests {resource}"
            yield warning("gaudi-allocation-mode", mode, message, "use mode device-plugin, or a ResourceClaim")
            break
    # Discovery may yet write a label that no node has today.
    for key, value in spec["node_selector"].strings.items():
        may_come = key.startswith("habana.ai/") or "feature.node.kubernetes.io/" in key
        if context.cluster and not may_come and not context.cluster.may_carry(key, value):
            message = f"{policy} applies to no node: none has {key}={value}"
            hint = "select labels that the Gaudi nodes have"
            yield warning("gaudi-policy-selector", spec["node_selector"][key], message, hint)


@checks.chart("habana-ai-operator")
def operator_namespace(release: ChartRelease, context: Context) -> Iterator[Finding]:
    return check_host_paths("gaudi-pod-security", release, context)
