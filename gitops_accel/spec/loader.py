"""A spec and its overlays into a `Spec`, with every mistake found in one go."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import cast, get_args

from gitops_accel.cluster.version import NEWEST_KUBERNETES, OLDEST_KUBERNETES, Version
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, has_errors
from gitops_accel.core.spec import DeliverySpec, DeliveryTool, Spec
from gitops_accel.core.wording import closest
from gitops_accel.source.document import Source
from gitops_accel.source.quick_schema import surely_fits
from gitops_accel.source.schema import Schema, Violation, violations
from gitops_accel.spec.layers import merge_spec
from gitops_accel.spec.pool_defaults import DEFAULTS
from gitops_accel.spec.pools import check_pools, read_pool
from gitops_accel.spec.variants import VARIANTS, check_conditions

_is_plain_folder_name = re.compile(r"\w[\w.@+= -]*|\.\w[\w.-]*").fullmatch


def load_spec(
    source: Source,
    overlays: Sequence[Source],
    schema_of: Callable[[frozenset[str] | None], Schema],
    check: Callable[[Spec], Iterable[Finding]],
) -> tuple[Spec | None, list[Finding]]:
    """The spec, or None if it has errors. `check` adds what accelerators and delivery tools have to say."""
    root, findings = merge_spec(source, overlays)
    if root is None:
        return None, findings
    schema, refused = schema_of(_accelerators_named(root)), []
    if not surely_fits(root.value, schema) or any(check_conditions(root, schema)):
        # Hints draw on every accelerator's keys.
        schema = schema_of(None)
        refused = violations(root, schema)
    causes = [item for item in refused if _is_cause(item, refused)]
    # A mistake in the defaults shows in each pool that gets them.
    causes.sort(key=lambda item: item.field.path[:1] == (DEFAULTS,))
    causes = list({(item.span, item.field.key): item for item in causes}.values())
    findings += [error("invalid-spec", item.span, item.message, item.hint).fixed_by(item.fix) for item in causes]
    if refused:
        from copy import deepcopy

        # Lists are shared with the sources, which may be read again.
        root = Field(deepcopy(root.value), root.origin)
    for field in [root.follow(item.field.path) for item in refused]:
        _discard(field)
    spec = _read(root)
    findings += check_conditions(root, schema)
    findings += [*_check_versions(root), *_check_path(root["delivery"]["path"]), *check_pools(root["pools"])]
    # A value that was discarded, or whose key is misspelt, is not also reported as missing.
    explained = {item.span for item in refused} | {item.meant.span() for item in refused if item.meant}
    findings += [item for item in check(spec) if item.span not in explained]
    if root[DEFAULTS].mapping:
        findings = list({(item.span, item.rule, item.hint): item for item in reversed(findings)}.values())
    return None if has_errors(findings) else spec, findings


def _accelerators_named(root: Field) -> frozenset[str]:
    in_pools = (pool["accelerator"].text or "" for _, pool in root["pools"].entries())
    conditions = (str(dotted) for variant in root[VARIANTS].elements() for dotted in variant["when"].mapping)
    in_conditions = (dotted.split(".")[1] for dotted in conditions if "." in dotted)
    return frozenset((*in_pools, *in_conditions, *root["accelerators"].mapping, *root[DEFAULTS].mapping))


def _is_cause(violation: Violation, refused: Sequence[Violation]) -> bool:
    """A pool without `accelerator` is refused every device setting; one of them tells the story."""
    pool = violation.field.parent
    if violation.keyword != "additionalProperties" or pool is None or pool.path[:-1] != ("pools",):
        return True
    if "accelerator" in pool or violation.meant:
        return True
    strays = (item for item in refused if item.field.path[:-1] == pool.path and " belongs " in item.hint)
    return not closest("accelerator", pool.mapping) and next(strays, violation) is violation


def _discard(field: Field) -> None:
    if field.parent and isinstance(field.key, str):
        field.parent.mapping.pop(field.key, None)
    elif field.parent:
        field.parent.value[field.key] = None


def _version(field: Field) -> Version | None:
    return Version.parse(field.spelling) if field.present else None


def _read(root: Field) -> Spec:
    delivery = root["delivery"]
    tool = delivery["tool"].text
    return Spec(
        name=root["name"].text or "",
        field=root,
        kubernetes=_version(root["kubernetes"]) or NEWEST_KUBERNETES,
        platform=root["platform"].text,
        delivery=DeliverySpec(
            tool=cast(DeliveryTool, tool) if tool in get_args(DeliveryTool) else "helm",
            field=delivery,
            repo_url=delivery["repoURL"].text or "",
            revision=delivery["revision"].spelling if delivery["revision"].present else "main",
            path="/".join(_folders(delivery["path"])) or ".",
            version=_version(delivery["version"]),
        ),
        registry_mirror=_mirror(root["registryMirror"]),
        pools=tuple(read_pool(name, pool) for name, pool in root["pools"].entries()),
    )


def _mirror(field: Field) -> str | dict[str, str] | None:
    return (field.text or "").rstrip("/") or {host: to.rstrip("/") for host, to in field.strings.items()} or None


def _check_versions(root: Field) -> Iterator[Finding]:
    kubernetes = root["kubernetes"]
    for field, example in ((kubernetes, "1.34"), (root["delivery"]["version"], "2.9")):
        if field.present and not _version(field):
            message = f"{field.dotted} must be a version, not {field.spelling!r}"
            yield error("invalid-spec", field, message, f'write it as "{example}"')
    if (version := _version(kubernetes)) and not OLDEST_KUBERNETES <= version <= NEWEST_KUBERNETES:
        hint = f"use a version from {OLDEST_KUBERNETES} to {NEWEST_KUBERNETES}"
        yield error("invalid-spec", kubernetes, f"Kubernetes {version} is not supported", hint)


def _folders(path: Field) -> list[str]:
    return [part for part in (path.text or "").split("/") if part not in ("", ".")]


def _check_path(path: Field) -> Iterator[Finding]:
    if path.text is not None and (path.text.startswith("/") or not all(map(_is_plain_folder_name, _folders(path)))):
        message = f"delivery.path must be a plain path inside the repository, not {path.text!r}"
        yield error("invalid-spec", path, message, "write it from the repository's root, such as clusters/research")
