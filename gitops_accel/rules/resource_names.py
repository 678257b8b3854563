"""Whether the resources that a pod asks for have names that exist."""

import re
from collections.abc import Iterable, Iterator

from gitops_accel.cluster.model import Cluster
from gitops_accel.cluster.names import is_extended_resource, qualified_name_problem
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Severity, error, finding
from gitops_accel.core.fix import Fix, local, renamed, sole_slip
from gitops_accel.core.objects import Workload
from gitops_accel.core.resources import ResourceCatalog
from gitops_accel.core.wording import closest, edit_distance

checks = Checks()
NATIVE = ("cpu", "memory", "ephemeral-storage")


@checks.workload
def resource_names(workload: Workload, context: Context) -> Iterator[Finding]:
    for name, amount, container in workload.requests():
        if name in NATIVE:
            continue
        if problem := name_problem(name):
            meant = _meant(name, context.catalog) or _loosely_meant(name, context)
            hint = f"did you mean {meant[0]}?" if meant else "write a device as vendor.example/name"
            found = error("invalid-resource-name", amount.key_span(), f"resource name {name!r} {problem}", hint)
            yield found.fixed_by(_fix(name, meant[0], container, context) if meant else None)
        elif meant := misspelling(name, context):
            right, severity = meant
            message = f"{name} is not a known resource name"
            found = finding(severity, "unknown-resource-name", amount.key_span(), message, f"did you mean {right}?")
            yield found.fixed_by(_fix(name, right, container, context) if severity == "error" else None)


def resource_renamed(container: Field, name: str, right: str) -> Fix | None:
    sides = (container["resources"][side] for side in ("requests", "limits"))
    return renamed(right, *(side[name] for side in sides if name in side))


def under_other_domain(name: str, known: Iterable[str]) -> str | None:
    """The one name that differs only in how it spells the same vendor's domain."""
    domain, _, leaf = name.partition("/")
    parts = (other.partition("/") for other in set(known))
    alike = ["".join(other) for other in parts if leaf and other[2] == leaf and _brand(other[0]) == _brand(domain)]
    return alike[0] if len(alike) == 1 and alike[0] != name else None


def _fix(name: str, right: str, container: Field, context: Context) -> Fix | None:
    """Only for a slip, in the whole name or in its domain. Another word may count another thing."""
    known = {*NATIVE, *context.catalog.names, *(advertised_devices(context.cluster) if context.cluster else ())}
    if right not in (under_other_domain(name, known), sole_slip(name, {right, *known})):
        return None
    fix = resource_renamed(container, name, right)
    return fix if right in NATIVE or context.catalog.find(right) else local(fix)


def name_problem(name: str) -> str | None:
    """Why the API server refuses this name in a container."""
    if "/" not in name:
        is_native = name in NATIVE or name.startswith("hugepages-")
        return None if is_native else "is not cpu, memory, ephemeral-storage or hugepages-*, and has no domain"
    if "kubernetes.io/" in name:
        return qualified_name_problem(name)
    if not is_extended_resource(name):
        return "starts with 'requests.', which only a ResourceQuota takes"
    return qualified_name_problem(name) or qualified_name_problem(f"requests.{name}")


def misspelling(name: str, context: Context) -> tuple[str, Severity] | None:
    """The real name that a well-formed `name` is a slip for, and how sure that is."""
    cluster = context.cluster
    if "/" not in name or context.catalog.find(name) or (cluster and cluster.advertising(name)):
        return None
    meant = _meant(name, context.catalog)
    if cluster and (advertised := closest(name, advertised_devices(cluster))) and _is_slip(name, advertised):
        return advertised, "error"
    return meant


def advertised_devices(cluster: Cluster) -> list[str]:
    names = (name for pool in cluster.pools for name, amount in pool.allocatable.items() if amount)
    return list(dict.fromkeys(filter(is_extended_resource, names)))


def _meant(name: str, catalog: ResourceCatalog) -> tuple[str, Severity] | None:
    if right := catalog.mistaken.get(name):
        return right, "error"
    for pattern, replacement in catalog.mistaken_patterns.items():
        if match := re.fullmatch(pattern, name):
            return match.expand(replacement), "error"
    for mended in (name.lower(), name.replace("+", "."), name.removeprefix("requests."), name.strip()):
        if mended != name and catalog.find(mended):
            return mended, "error"
    domain, _, leaf = name.partition("/")
    near = sorted((edit_distance(name.lower(), known.lower(), 2), known) for known in catalog.names)
    near = [(distance, known) for distance, known in near if distance <= 2]
    if slip := next((known for _, known in near if _is_slip(name, known)), None):
        return slip, "error"
    if near and (near[0][0] == 1 or len(leaf) > 5):
        return near[0][1], "warning"
    for known in catalog.names:
        known_domain, _, known_leaf = known.partition("/")
        if known_leaf == leaf and _brand(known_domain) == _brand(domain):
            return known, "warning"
    return None


def _is_slip(name: str, known: str) -> bool:
    """Whether `name` differs from `known` as typing does, and not as a sibling product's name would."""
    (domain, _, leaf), (known_domain, _, known_leaf) = name.lower().partition("/"), known.lower().partition("/")
    if leaf == known_leaf:
        return edit_distance(domain, known_domain, 2) <= (2 if len(known_domain) > 9 else 1)
    plain, known_plain = (re.sub(r"[-_.]|([a-z])(?=\1)|s$", "", text) for text in (leaf, known_leaf))
    swapped = sorted(leaf) == sorted(known_leaf) and edit_distance(leaf, known_leaf, 1) == 1
    cut_short = len(leaf) > 5 and leaf == known_leaf[:-1] and known_leaf[-1].islower()
    return domain == known_domain and (plain == known_plain or swapped or cut_short)


def _brand(domain: str) -> str:
    parts = domain.lower().split(".")
    return parts[-2] if len(parts) > 1 else parts[0]


def _loosely_meant(name: str, context: Context) -> tuple[str, Severity] | None:
    """For a name that is wrong anyway, any likeness makes a useful hint."""
    names = [*(advertised_devices(context.cluster) if context.cluster else ()), *context.catalog.names]
    by_leaf = (known for known in names if known.partition("/")[2].lower() in (name.lower(), name.lower().rstrip("s")))
    right = next(by_leaf, None) or closest(name, (*NATIVE, *names))
    return (right, "error") if right else None
