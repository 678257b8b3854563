"""What addons add to the model through their own keys at the top of a spec."""

import os
from collections.abc import Iterator, Sequence

from gitops_accel.core.accelerator import Provision
from gitops_accel.core.finding import Finding, has_errors
from gitops_accel.core.naming import GENERATED_MARK
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.spec import Spec
from gitops_accel.pipeline import registry
from gitops_accel.pipeline.modelling.model import Model
from gitops_accel.pipeline.patches import is_aimed_at, strategic_merge


def with_provisions(model: Model, spec: Spec, findings: list[Finding]) -> tuple[Model | None, list[Finding]]:
    for name in registry.addons_keyed_in(spec):
        provision = registry.addon_model(name).provide(spec, model.cluster)
        findings = [*findings, *provision.findings]
        model = model._replace(
            schedulers=model.schedulers.union(provision.schedulers), objects=(*model.objects, *_objects(provision))
        )
    return None if has_errors(findings) else model, findings


def _objects(provision: Provision) -> Iterator[KubeObject]:
    for root in provision.objects:
        manifest = root.value
        kind, name = manifest["kind"], manifest["metadata"]["name"]
        for patch in provision.patches:
            if is_aimed_at(patch, root.value):
                manifest = strategic_merge(manifest, patch.value)
        # A folder of their own, so that no input counts as their neighbour.
        path = os.path.join(root.span().path + GENERATED_MARK, name)
        yield KubeObject(root.derive(manifest), path, root.value["apiVersion"], kind)


def missing_from(objects: Sequence[KubeObject], model: Model | None) -> list[KubeObject]:
    """The model's objects, less those that the inputs hold themselves."""
    if model is None or not model.objects:
        return []
    present = {(item.group_kind, item.namespace, item.name) for item in objects}
    return [item for item in model.objects if (item.group_kind, item.namespace, item.name) not in present]
