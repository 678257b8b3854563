"""The spec's controllers and chart version, as the compiler and the validator both read them."""

from typing import Any

from gitops_accel.accelerators.graphcore_ipu_pod import FACTS, NAME
from gitops_accel.accelerators.graphcore_ipu_pod.grammar import Controller, Reading, check_host, check_label, read_entry
from gitops_accel.accelerators.graphcore_ipu_pod.text import Text
from gitops_accel.core.spec import PoolSpec, Spec

CHART = FACTS["chart"]


def read_pool(pool: PoolSpec) -> Reading:
    """The pool's one controller, unless it is malformed."""
    field = pool.field["controller"]
    if field.text is not None:
        return read_entry(Text.of(field))
    host, label = field["host"], field["label"]
    findings = [
        *(check_host(Text.of(host)) if host.present else ()),
        *(check_label(Text.of(label)) if label.present else ()),
    ]
    if findings or not (host.present and label.present):
        return Reading([], findings)
    return Reading([Controller(Text.of(host), field["port"].integer or FACTS["port"], Text.of(label))], [])


def spec_controllers(spec: Spec) -> list[Controller]:
    """In the pools' order, which decides where partitions go. One that pools share is listed once."""
    unique: dict[tuple[str, str], Controller] = {}
    for pool in spec.pools_of(NAME):
        for controller in read_pool(pool).controllers:
            unique.setdefault((controller.address, controller.label.value), controller)
    return list(unique.values())


def controller_string(spec: Spec) -> str:
    return ",".join(map(str, spec_controllers(spec)))


def chart_version(spec: Spec) -> str:
    version = spec.settings(NAME)["version"]
    return version.spelling.removeprefix("v") if version.present else str(CHART["version"])


def chart_traits(version: str | None) -> dict[str, Any]:
    """An unknown version is taken to be like the default one."""
    versions: dict[str, dict[str, Any]] = CHART["versions"]
    line = (version or "").lstrip("v=~").split(".")[:2]
    return next(
        (traits for known, traits in versions.items() if known.split(".")[:2] == line), versions[CHART["version"]]
    )
