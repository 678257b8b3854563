"""Tests run again by getting new names, which works for any kind and any tool."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gitops_accel.core.component import Component, Manifest
from gitops_accel.core.naming import bounded_name
from gitops_accel.delivery.objects import group_kind, with_metadata, with_name
from gitops_accel.delivery.order import NAMESPACES
from gitops_accel.source.writer import dump

TEST_LABEL = "gitops-accel/test"
RUN_LABEL = "gitops-accel/run"
_LONGEST_NAME = {"batch/Job": 63, "Pod": 63}
# Operators build longer names from those of their custom resources, and some fail above 36 characters.
LONGEST_CUSTOM_NAME = 36


def is_run(value: Any) -> bool:
    """Whether an object starts pods, unlike a ConfigMap or a ServiceAccount that a test uses."""
    if isinstance(value, dict):
        return isinstance(value.get("containers"), list) or any(map(is_run, value.values()))
    return isinstance(value, list) and any(map(is_run, value))


def digest(test: Component, components: Sequence[Component] = ()) -> str:
    """Of the test, and of all among `components` that it needs, however indirectly."""
    wanted, contents = set(test.needs), [_content(test)]
    for component in reversed(components):
        # Every test needs the namespaces, which change whenever an unrelated system is added.
        if component.name in wanted and component.name != NAMESPACES:
            wanted.update(component.needs)
            contents.append(_content(component))
    return hashlib.sha256(dump(contents).encode()).hexdigest()[:6]


def _content(component: Component) -> list[Any]:
    release = component.release
    chart = release and [release.chart, release.name, release.values, [item.patch for item in release.post_render]]
    return [component.namespace, chart, component.objects]


def renamed(test: Component, run: str, spare: int = 0) -> Component:
    """With `run` at the end of each workload's name, and room for `spare` more characters."""

    def rename(item: Manifest) -> Manifest:
        most = _LONGEST_NAME.get(group_kind(item), LONGEST_CUSTOM_NAME) - len(run) - 1 - spare
        name = f"{bounded_name(item['metadata']['name'], most)}-{run}"
        return with_metadata(with_name(item, name), "labels", {TEST_LABEL: test.name, RUN_LABEL: run})

    return replace(test, objects=[rename(item) if is_run(item) else item for item in test.objects])


def with_reruns(components: Sequence[Component]) -> list[Component]:
    return [renamed(item, digest(item, components)) if item.test else item for item in components]
