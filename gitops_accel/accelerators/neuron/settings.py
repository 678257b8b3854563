"""The chart's switches, and which schedulers consult the Neuron extension."""

from gitops_accel.accelerators.neuron import NAME
from gitops_accel.core.field import Field
from gitops_accel.core.objects import DEFAULT_SCHEDULER
from gitops_accel.core.spec import Spec
from gitops_accel.source.data import load_data

CHART = load_data(__file__, "chart.yaml")


def is_on(values: Field, part: str, default: bool | None = None) -> bool:
    """As a template tests it, so a null is off."""
    if "enabled" in values.at(part):
        return bool(values.at(part)["enabled"].value)
    return bool(CHART["switches"][part]) if default is None else default


def scheduler_in(values: Field, enabled: bool = False, name: str | None = None) -> str | None:
    """The scheduler that consults the extension. `enabled` and `name` hold where the values are silent."""
    if not is_on(values, "scheduler", enabled):
        return None
    if is_on(values, "scheduler.defaultScheduler"):
        return DEFAULT_SCHEDULER
    if not is_on(values, "scheduler.customScheduler"):
        return None
    return values.at("scheduler.customScheduler.fullnameOverride").text or name or str(CHART["schedulerName"])


def scheduler_of(spec: Spec) -> str | None:
    settings = spec.settings(NAME)
    return scheduler_in(settings["values"], settings["scheduler"].value is True, settings["schedulerName"].text)
