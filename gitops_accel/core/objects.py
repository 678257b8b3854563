"""The things that rules look at: objects, the pods in them, and Helm releases."""

from functools import lru_cache
from typing import NamedTuple

from gitops_accel.cluster.taints import Taint, Toleration
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding

DEFAULT_SCHEDULER = "default-scheduler"


class KubeObject(NamedTuple):
    root: Field
    # The file, as the user named it.
    path: str
    api_version: str
    kind: str
    # True for a patch, which holds only some of an object's fields.
    partial: bool = False

    @property
    def group(self) -> str:
        return self.api_version.rpartition("/")[0]

    @property
    def group_kind(self) -> str:
        """`apps/Deployment`, or just `Pod` in the core group."""
        return f"{group}/{self.kind}" if (group := self.api_version.rpartition("/")[0]) else self.kind

    @property
    def name(self) -> str:
        metadata = self.root.map_at("metadata")
        return _text(metadata.get("name")) or _text(metadata.get("generateName")) or ""

    @property
    def namespace(self) -> str | None:
        return _text(self.root.map_at("metadata").get("namespace"))

    @property
    def label(self) -> str:
        """`namespace/Kind/name`, or `Kind/name`. Baselines store it."""
        return "/".join((*filter(None, [self.namespace]), self.kind, self.name))

    def __str__(self) -> str:
        return f"{self.kind} {self.name}".rstrip()


def _text(value: object) -> str | None:
    return value if value and type(value) is str else None


class Request(NamedTuple):
    """One entry under a container's `requests` or `limits`."""

    resource: str
    amount: Field
    container: Field


class Workload(NamedTuple):
    """One pod template, and the object that holds it."""

    owner: KubeObject
    # A pod spec, whatever the kind's own layout, with the selector, affinity and tolerations that take effect.
    spec: Field
    metadata: Field
    containers: tuple[Field, ...]
    init_containers: tuple[Field, ...]
    # The owner's own field, where the template names no scheduler and the owner can.
    scheduler_name: Field
    # Copies that run at once. None where that is unknown, or one per node.
    replicas: int | None = None
    # The written number that counts most towards `replicas`, if there is one.
    replicas_field: Field | None = None
    per_node: bool = False
    # Copies of this template that must run together, where the kind demands it.
    gang: int | None = None
    # Which of its owner's templates this is. Empty where the kind has only one.
    role: str = ""
    # True where something not in view may still add selectors, tolerations or requests.
    open: bool = False
    # True where pod and container fields sit among fields of the kind's own.
    inline: bool = False
    # True where the controller fills in fields that a pod must have.
    partial: bool = False
    # Keys of the pod or of a container to which the controller gives a meaning of its own.
    ignored: tuple[str, ...] = ()

    @property
    def all_containers(self) -> tuple[Field, ...]:
        return self.init_containers + self.containers

    def requests(self) -> tuple[Request, ...]:
        """Each container's resources, once each: the limit if there is one, else the request."""
        return _requests_of(self.init_containers + self.containers)


@lru_cache(maxsize=16)
def _requests_of(containers: tuple[Field, ...]) -> tuple[Request, ...]:
    found = []
    for container in containers:
        if "resources" in container:
            resources = container["resources"]
            amounts = dict(resources["requests"].entries()) | dict(resources["limits"].entries())
            found += [Request(name, amount, container) for name, amount in amounts.items()]
    return tuple(found)


class Assignment(NamedTuple):
    """A value given in the syntax of `helm --set`."""

    key: str
    value: Field
    # Argo CD escapes bare commas itself; for Flux's `targetPath` they end the value.
    escapes_commas: bool


class ChartRelease(NamedTuple):
    """A use of a Helm chart: a HelmRelease, an Application's source, a spec's component or a bare values file."""

    # None for a values file that nothing ties to a chart.
    chart: str | None
    version: str | None
    namespace: str | None
    # Every layer of values that is at hand, merged as Helm would, assignments included.
    values: Field
    # Where the chart is named.
    at: Field
    owner: KubeObject | None = None
    assignments: tuple[Assignment, ...] = ()
    # False when some values come from a place that is not among the inputs.
    complete: bool = True
    # The URL that the chart comes from, where it is known.
    repository: str | None = None
    # What is wrong with the YAML of values that are given as text.
    problems: tuple[Finding, ...] = ()
    # The chart's folder, where it is in the repository.
    folder: str | None = None


def tolerations_in(listed: Field) -> list[Toleration]:
    return [Toleration(*(item[key].text or "" for key in Toleration._fields)) for item in listed.elements()]


def taints_in(listed: Field) -> list[Taint]:
    return [Taint(*(item[key].text or "" for key in Taint._fields)) for item in listed.elements()]
