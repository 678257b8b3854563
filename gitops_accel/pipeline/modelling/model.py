"""The cluster model of a run, from a spec or from a node list."""

from collections.abc import Sequence
from typing import NamedTuple

from gitops_accel.cluster.model import Cluster
from gitops_accel.cluster.version import NEWEST_KUBERNETES, OLDEST_KUBERNETES, Version
from gitops_accel.core.finding import Finding
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.spec import Spec
from gitops_accel.pipeline import registry
from gitops_accel.source.document import Source, read_file


class Model(NamedTuple):
    cluster: Cluster
    kubernetes: Version
    # None for a node list.
    spec: Spec | None = None
    # The schedulers that pods can name, beside the default one.
    schedulers: frozenset[str] = frozenset()
    runtime_classes: frozenset[str] = frozenset()
    # What the spec generates that workloads are checked against, such as queues.
    objects: tuple[KubeObject, ...] = ()
    # Says so where versions in the tree's record shaped it.
    notice: str = ""


class Target(NamedTuple):
    """What the user has said of the cluster."""

    spec: str | None = None
    overlays: Sequence[str] = ()
    nodes: str | None = None
    kubernetes: Version | None = None
    # Whether ExtendedResourceToleration is on, where that is not left to the model.
    tolerates_requested: bool | None = None
    # The spec's generated folder, where that is not left to `delivery.path`.
    tree: str | None = None


def load_target(target: Target) -> tuple[Model | None, list[Finding]]:
    """The model, and the errors that leave none. A spec's warnings belong to `generate`."""
    model: Model | None = None
    findings: list[Finding] = []
    if target.spec:
        from gitops_accel.pipeline.modelling.held_model import held_model

        model, findings = held_model([read_file(path) for path in (target.spec, *target.overlays)], target.tree)
    elif target.nodes:
        from gitops_accel.spec.node_list import read_node_file

        model, findings = node_list_model(read_node_file(target.nodes))
    return as_targeted(model, target), [item for item in findings if item.severity == "error"]


def node_list_model(source: Source) -> tuple[Model | None, list[Finding]]:
    from gitops_accel.spec.node_list import read_node_list

    nodes, findings = read_node_list(source, registry.resource_catalog())
    if nodes is None:
        return None, findings
    version = min(max(nodes.kubernetes or NEWEST_KUBERNETES, OLDEST_KUBERNETES), NEWEST_KUBERNETES)
    return Model(nodes.cluster, version), findings


def as_targeted(model: Model | None, target: Target) -> Model | None:
    """The model, with what the flags override."""
    if model and target.tolerates_requested is not None:
        model = model._replace(cluster=model.cluster._replace(tolerates_requested=target.tolerates_requested))
    if model and target.kubernetes:
        model = model._replace(kubernetes=target.kubernetes)
    return model
