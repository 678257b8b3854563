"""The CRDs given with `--crds`, or in the config."""

from collections.abc import Iterable

from gitops_accel.core.finding import InputError
from gitops_accel.core.objects import KubeObject
from gitops_accel.source.discovery import find_files
from gitops_accel.source.document import read_file
from gitops_accel.source.objects import objects_in


def read_crds(paths: Iterable[str], given_as: str) -> list[KubeObject]:
    crds: list[KubeObject] = []
    for path in paths:
        sources = [read_file(name) for name in find_files([path])]
        found = [
            item
            for source in sources
            for document in source.documents
            for item in objects_in(document, source.path) or ()
            if (item.api_version, item.kind) == ("apiextensions.k8s.io/v1", "CustomResourceDefinition")
        ]
        if not found:
            faults = [fault for source in sources for fault in source.findings() if fault.severity == "error"]
            cause = f" ({faults[0].span}: {faults[0].message})" if faults else ""
            raise InputError(f"{given_as} {path} holds no apiextensions.k8s.io/v1 CustomResourceDefinition{cause}")
        crds += found
    return crds
