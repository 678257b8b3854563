"""Which kinds each Kubernetes version serves, under which API versions."""

import re
from functools import cache
from typing import NamedTuple

from gitops_accel.cluster.version import Version
from gitops_accel.source.data import load_data

_TYPE_PACKAGES = {"": "core", "internal.apiserver.k8s.io": "apiserverinternal"}


class Api(NamedTuple):
    """One kind under one API version. served.yaml explains the fields."""

    api_version: str
    kind: str
    first: str | None = None
    last: str | None = None
    off: bool = False
    like: str | None = None
    deprecated: str | None = None
    instead: str | None = None

    @property
    def group(self) -> str:
        return self.api_version.rpartition("/")[0]

    @property
    def type_name(self) -> str:
        group, _, version = (self.like or self.api_version).rpartition("/")
        return f"{_TYPE_PACKAGES.get(group) or group.partition('.')[0]}.{version}.{self.kind}"

    @property
    def maturity(self) -> tuple[int, ...]:
        """Sorts v1alpha1 before v1beta1 before v1 before v2beta1."""
        version = self.api_version.rpartition("/")[2]
        major, *revision = map(int, re.findall("[0-9]+", version))
        return major, 0 if "alpha" in version else 1 if "beta" in version else 2, *revision

    def exists_in(self, version: Version) -> bool:
        return version.within(self.first, self.last)


@cache
def apis_by_kind() -> dict[str, list[Api]]:
    table: dict[str, list[Api]] = {}
    for api_version, rows in load_data(__file__, "served.yaml")["apiVersions"].items():
        for row in rows:
            details = {key: value for key, value in row.items() if key != "kinds"}
            for kind in row["kinds"].split():
                table.setdefault(kind, []).append(Api(api_version, kind, **details))
    return table


@cache
def builtin_groups() -> frozenset[str]:
    return frozenset(name.rpartition("/")[0] for name in load_data(__file__, "served.yaml")["apiVersions"])


@cache
def kinds_listed(heading: str) -> tuple[str, ...]:
    return tuple(load_data(__file__, "served.yaml")[heading].split())


@cache
def find_api(api_version: str, kind: str, version: Version) -> Api | None:
    """A name can be used twice, years apart: the use that `version` has comes first."""
    uses = [api for api in apis_by_kind().get(kind, ()) if api.api_version == api_version]
    return max(uses, key=lambda api: api.exists_in(version), default=None)


def best_api(kind: str, version: Version, group: str | None = None) -> Api | None:
    """The API version to use for a kind, in `group` if that still has it."""
    served = [api for api in apis_by_kind().get(kind, ()) if api.exists_in(version)]
    current = [api for api in served if api.group != "extensions"]
    return max(current, key=lambda api: (not api.off, api.group == group, api.maturity), default=None)
