"""What other rules and the pipeline use of this folder."""

from collections.abc import Iterator
from functools import lru_cache

from gitops_accel.cluster.version import Version
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Unchecked
from gitops_accel.core.objects import KubeObject
from gitops_accel.rules.builtin.apis import apis_by_kind, find_api, kinds_listed
from gitops_accel.rules.builtin.fields import check_shape
from gitops_accel.rules.builtin.serving import availability, misnaming
from gitops_accel.rules.builtin.shapes import nearest_schema, schemas_for

CRD = "apiextensions.k8s.io/CustomResourceDefinition"


def defined_kind(crd: KubeObject) -> str:
    return f"{crd.root.at('spec.group').text}/{crd.root.at('spec.names.kind').text}"


def is_builtin(item: KubeObject) -> bool:
    """Whether some Kubernetes version has this kind in this group."""
    return _has_kind(item.api_version, item.kind)


@lru_cache(maxsize=1024)
def _has_kind(api_version: str, kind: str) -> bool:
    return any(api.group == api_version.rpartition("/")[0] for api in apis_by_kind().get(kind, ()))


def is_namespaced(item: KubeObject) -> bool | None:
    """None for a kind that is not built in."""
    return item.kind not in kinds_listed("clusterScoped") if is_builtin(item) else None


def check_object(item: KubeObject, context: Context, partial: bool = False) -> Iterator[Finding]:
    """`partial` is for a patch, as in `check_as`."""
    version = context.kubernetes
    api = find_api(item.api_version, item.kind, version)
    if api is None:
        if (found := misnaming(item, version)) and not _is_defined(item, context):
            yield found
        return
    if found := availability(item, api, version):
        yield found
    if not api.exists_in(version):
        return
    shape = schemas_for(version).named(api.type_name)
    if shape is None:
        reason = f"{item}: there is no schema for {api.api_version}, so only the types in its metadata were checked"
        context.unchecked.append(Unchecked(item.path, reason))
        yield from check_as(item.root["metadata"], "meta.v1.ObjectMeta", version, partial)
        return
    if (nearest := nearest_schema(version)) != version:
        reason = (
            f"Kubernetes {version} has no schemas here: used those of {nearest} and a table of what {version} serves"
        )
        # It holds for the whole scope. Under the scope's first file, its repeats merge into one.
        context.unchecked.append(Unchecked((context.objects or [item])[0].path, reason))
    yield from check_shape(item.root, shape, version, partial)


def check_as(field: Field, type_name: str, version: Version, partial: bool = False) -> Iterator[Finding]:
    """Check a value as a type such as `core.v1.PodTemplateSpec`.

    With `partial`, fields may be missing, and the directives of a strategic merge patch are allowed.
    """
    shape = schemas_for(version).named(type_name)
    if shape is None:
        raise LookupError(f"Kubernetes {version} has no type {type_name}")
    return check_shape(field, shape, version, partial)


def _is_defined(item: KubeObject, context: Context) -> bool:
    return any(defined_kind(crd) == f"{item.group}/{item.kind}" for crd in context.of_kind(CRD))
