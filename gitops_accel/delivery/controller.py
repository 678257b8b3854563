"""The Flux or Argo CD release that a tree is written for, and the names that it knows the tree by."""

import posixpath
import re
from functools import cache
from typing import Any, NamedTuple

from gitops_accel.cluster.version import Version
from gitops_accel.core.naming import bounded_name
from gitops_accel.core.spec import Spec
from gitops_accel.source.data import load_data

FACTS = load_data(__file__)
OWN_CLUSTER = {"server": "https://kubernetes.default.svc"}


def releases(tool: str) -> dict[Version, tuple[str, str | None]]:
    """The oldest and newest Kubernetes of each release, oldest release first."""
    return {Version.of(release): (first, last) for release, (first, last) in FACTS[tool]["kubernetes"].items()}


@cache
def newest_release(tool: str, kubernetes: Version) -> Version:
    """The newest release that is not too new for this Kubernetes, else the oldest."""
    known = releases(tool)
    return max((release for release, (first, _) in known.items() if kubernetes.within(first, None)), default=min(known))


def git_reference(revision: str) -> tuple[str, str]:
    """Whether a revision is a `branch`, a `tag`, a `commit` or another ref's `name`, and its short form."""
    for prefix, kind in (("refs/heads/", "branch"), ("refs/tags/", "tag")):
        if revision.startswith(prefix):
            return kind, revision.removeprefix(prefix)
    if revision.startswith("refs/"):
        return "name", revision
    if re.fullmatch(r"[0-9a-f]{40}|[0-9a-f]{64}", revision):
        return "commit", revision
    is_version = re.fullmatch(r"v?[0-9]+(\.[0-9]+)+([-+][-+.\w]+)?", revision)
    return "tag" if is_version else "branch", revision


class Controller(NamedTuple):
    """Only for a spec whose tool is `flux` or `argocd`."""

    spec: Spec

    @property
    def facts(self) -> dict[str, Any]:
        facts: dict[str, Any] = FACTS[self.spec.delivery.tool]
        return facts

    @property
    def version(self) -> Version:
        return self.spec.delivery.version or newest_release(self.spec.delivery.tool, self.spec.kubernetes)

    @property
    def namespace(self) -> str:
        return self.spec.delivery.field["namespace"].text or str(self.facts["namespace"])

    @property
    def root_name(self) -> str:
        # The bare cluster name could be that of a shared object, such as Argo CD's project `default`.
        return self.name_of("accelerators")

    @property
    def revision(self) -> tuple[str, str]:
        return git_reference(self.spec.delivery.revision or "main")

    @property
    def destination(self) -> dict[str, str]:
        return self.spec.delivery.field["destination"].strings or OWN_CLUSTER

    @property
    def is_remote(self) -> bool:
        return self.destination not in (OWN_CLUSTER, {"name": "in-cluster"})

    @property
    def project(self) -> str:
        return self.spec.delivery.field["project"].text or self.root_name

    @property
    def source_ref(self) -> dict[str, str]:
        """The Flux source that holds the tree."""
        return {"kind": "GitRepository", "name": self.root_name} | self.spec.delivery.field["source"].strings

    def name_of(self, component: str) -> str:
        if self.is_remote:
            # Joined by a dash, cluster `a` with component `b-c` and cluster `a-b` with `c` would be one on the hub.
            return f"{bounded_name(self.spec.name, 30)}.{bounded_name(component, 32)}"
        return bounded_name(f"{self.spec.name}-{component}")

    def path_of(self, folder: str) -> str:
        return posixpath.normpath(posixpath.join(self.spec.delivery.path, folder))

    def has(self, feature: str) -> bool:
        return self.version.within(self.facts["since"][feature], None)
