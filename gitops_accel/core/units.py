"""What gets applied together, and by what."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from gitops_accel.core.field import Field
from gitops_accel.core.objects import KubeObject

# `missing`: the source is this repository and lacks the path. `elsewhere`: it is, or may be, another repository.
Reach = Literal["found", "missing", "elsewhere"]
# How an Application names the cluster that Argo CD runs on: as `server`, and as `name`.
IN_CLUSTER = ("https://kubernetes.default.svc", "in-cluster")

# The kinds whose objects own units, or make objects that do.
DEPLOYER_KINDS = frozenset({"Kustomization", "Application", "ApplicationSet"})


class Unit:
    """The objects of one path of a Flux Kustomization or an Argo CD Application, or of a folder that none names."""

    def __init__(
        self,
        folder: str | None,
        owner: KubeObject | None = None,
        source: Field | None = None,
        parent: "Unit | None" = None,
        reach: Reach = "found",
    ) -> None:
        # Absolute; None unless `reach` is `found`.
        self.folder = folder
        self.owner = owner
        # The map with the owner's `path`: a Flux Kustomization's `spec`, or one of an Application's sources.
        self.source = source
        # The unit that the owner is in.
        self.parent = parent
        self.reach = reach
        # The root of the repository, where that is known.
        self.repository: str | None = None
        # Empty for the cluster that the controller runs on; else the destination or the kubeconfig's Secret.
        self.cluster: str = parent.cluster if parent else ""
        # As they reach the cluster, as far as that could be worked out.
        self.objects: list[KubeObject] = []
        # Documents that the tool takes for manifests, and that are none.
        self.strays: list[Field] = []
        # Every file that it is made from, as absolute paths.
        self.files: set[str] = set()
        # False where it may have more objects, or other values, than those in `objects`.
        self.complete = reach == "found"
        # True where kustomize would change the objects, and has not run.
        self.awaits_build = False
        # Flux variables that have no value and no default, each with the field that uses it.
        self.unresolved: list[tuple[str, Field]] = []
        # True where every source of the owner's variables was read, so that those in `unresolved` are truly unset.
        self.variables_complete = False
        self.children: list[Unit] = []

    def family(self) -> Iterator["Unit"]:
        """This unit, and all that its objects deploy in turn."""
        yield self
        for child in self.children:
            yield from child.family()


class Scope(NamedTuple):
    # The objects to check.
    objects: list[KubeObject]
    # Objects that are checked in another scope, and that these may refer to.
    background: Sequence[KubeObject]
    units: Sequence[Unit]
