"""What a spec says that the cluster should hold: read from the tree that `generate` would write."""

from collections.abc import Sequence
from typing import NamedTuple

from gitops_accel.cluster.model import Cluster, Pool
from gitops_accel.core.component import Component
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, InputError, has_errors
from gitops_accel.core.naming import POOL_LABEL
from gitops_accel.core.spec import Spec
from gitops_accel.delivery.layout import delivered, lay_out
from gitops_accel.delivery.objects import namespaces_of
from gitops_accel.delivery.on_demand import ON_DEMAND_FOLDER
from gitops_accel.pipeline.checking.tidying import tidy
from gitops_accel.pipeline.compiling.pins import Built, build
from gitops_accel.pipeline.modelling.held_model import record_for
from gitops_accel.pipeline.modelling.model import Target
from gitops_accel.source.document import read_file
from gitops_accel.source.parser import parse


class Expected:
    def __init__(self, built: Built) -> None:
        self.installation = built.installation
        self.spec: Spec = built.installation.spec
        self.cluster: Cluster = built.model.cluster
        # In order, and without tests that run on demand.
        self.components = delivered(built.installation)
        self.held = [f"{built.pins[key].of} {built.pins[key].version}" for key in built.held]
        self._files = lay_out(built.installation).files
        self.on_demand_tests = self.objects_in(ON_DEMAND_FOLDER)

    def objects_in(self, folder: str) -> list[Field]:
        texts = (text for path, text in self._files.items() if path.startswith(f"{folder}/") and path.endswith(".yaml"))
        documents = (document for text in texts for document in parse(text).documents)
        return [self.spec.field.derive(item) for item in documents if isinstance(item, dict) and "metadata" in item]

    def pool_field(self, pool: Pool, *keys: str) -> Field:
        """The first of these settings that the pool has, else the pool."""
        block = self.spec.field["pools"][pool.name]
        return next((block[key] for key in keys if block[key].present), block)

    def place_of(self, component: Component) -> Field:
        """Its block of the spec, else the first pool that needs it."""
        if component.settings.present and component.settings.path:
            return component.settings
        users = (pool for pool in self.cluster.pools if any(item.name == component.name for item in self.serving(pool)))
        pool = next(users, None)
        return self.pool_field(pool, "accelerator") if pool else self.spec.delivery.field

    def serving(self, pool: Pool) -> list[Component]:
        """The components of the pool's accelerator, installed or not, after those that they need."""
        bundles = [
            bundle
            for name, bundle in self.installation.bundles.items()
            # A second resource comes from another system, which then tests the pool too.
            if name == pool.accelerator or any(_concerns(item, pool) for item in bundle.components if item.test)
        ]
        return self.with_needs([item for bundle in bundles for item in bundle.components if not item.test])

    def with_needs(self, components: Sequence[Component]) -> list[Component]:
        wanted = {name for item in components for name in (item.name, *item.needs)}
        for item in reversed(self.components):
            wanted.update(item.needs if item.name in wanted else ())
        found = {item.name: item for item in self.components if item.name in wanted}
        return [*found.values(), *(item for item in components if item.name not in found)]


def _concerns(test: Component, pool: Pool) -> bool:
    return any((item["metadata"].get("labels") or {}).get(POOL_LABEL) == pool.name for item in test.objects)


def workload_namespaces(component: Component) -> list[str]:
    if release := component.release:
        return sorted({component.namespace, *release.pod_namespaces})
    return namespaces_of(component)


class Loaded(NamedTuple):
    expected: Expected | None
    errors: list[Finding]


def load_expected(target: Target) -> Loaded:
    if not target.spec:
        raise InputError("verify needs a spec, and this cluster has none")
    sources = [read_file(path) for path in (target.spec, *target.overlays)]
    built, findings = build(sources, record_for(sources, target.tree), target.tree or "")
    if built is None or has_errors(findings):
        return Loaded(None, tidy(item for item in findings if item.severity == "error"))
    return Loaded(Expected(built), [])
