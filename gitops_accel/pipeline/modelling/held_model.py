"""The model of a spec as `generate` would build it: with the versions that its tree's record holds."""

import os
import re
from collections.abc import Sequence

from gitops_accel.cluster.model import NO_MEMBERS
from gitops_accel.core.finding import Finding, has_errors
from gitops_accel.core.spec import Spec
from gitops_accel.core.wording import join
from gitops_accel.pipeline.compiling.record import RECORD_FILE, Record, read_record, version_layers
from gitops_accel.pipeline.modelling.model import Model
from gitops_accel.pipeline.modelling.spec_model import read_model
from gitops_accel.source.discovery import git_root
from gitops_accel.source.document import Source

# What a build reads.
_PARTS = ("systems", "versions", "images")
_is_version_key = re.compile(r"(accelerators|addons)\.[\w.-]+(?i:version|image)").fullmatch


def delivered_to(spec: Spec, spec_path: str) -> str | None:
    """The folder at `delivery.path`: in the spec's repository, else in the current one, else under this folder."""
    if not spec.delivery.field["path"].present:
        return None
    root = git_root(os.path.dirname(spec_path) or ".") or git_root(".") or "."
    return os.path.relpath(os.path.join(root, spec.delivery.path))


def record_for(sources: Sequence[Source], tree: str | None = None) -> Record:
    """`sources` are a spec and its overlays."""
    if tree is None and (model := read_model(sources[0], sources[1:])[0]) and model.spec:
        tree = delivered_to(model.spec, sources[0].path)
    return read_record(tree, _PARTS) if tree else Record()


def held_model(sources: Sequence[Source], tree: str | None) -> tuple[Model | None, list[Finding]]:
    model, findings = read_model(sources[0], sources[1:])
    if model is None or model.spec is None or not (tree := tree or delivered_to(model.spec, sources[0].path)):
        return model, findings
    return with_record(model, sources, read_record(tree, _PARTS), tree)


def with_record(
    model: Model, sources: Sequence[Source], record: Record, tree: str
) -> tuple[Model | None, list[Finding]]:
    """`model` is that of `sources` alone. Only building the tree tells which recorded versions still count, and that
    is slow, so it is done only where they would change the model."""
    assert model.spec is not None
    field = model.spec.field
    unset = {
        key: pin["version"]
        for key, pin in record.versions.items()
        if _is_version_key(key) and not field.at(key).present
    }
    if not unset:
        return model, []
    layered, findings = read_model(sources[0], [*sources[1:], *version_layers(unset, tree)])
    if layered and _essence(layered) == _essence(model):
        return layered, findings
    from gitops_accel.pipeline.compiling.pins import build

    built, findings = build(sources, record, tree)
    if built is None or (built.held and has_errors(findings)):
        why = (os.path.join(tree, RECORD_FILE), "holds the tree's versions; generate --upgrade moves them")
        return None, [item._replace(details=(*item.details, why)) for item in findings]
    held = [f"{built.pins[key].of} {built.pins[key].version}" for key in built.held]
    notice = f"this is with {join(held)}, which {os.path.join(tree, RECORD_FILE)} holds" if held else ""
    return built.model._replace(notice=notice), []


def _essence(model: Model) -> object:
    pools = [pool._replace(members=NO_MEMBERS) for pool in model.cluster.pools]
    objects = [item.root.value for item in model.objects]
    return pools, model.cluster.known_labels, model.schedulers, model.runtime_classes, objects
