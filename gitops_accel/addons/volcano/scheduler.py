"""The name that pods give to be scheduled by Volcano."""

from gitops_accel.addons.volcano import FACTS
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.spec import Spec


def name_in_values(values: Field) -> str:
    return values.at("custom.scheduler_name").text or str(FACTS["schedulerName"])


def scheduler_name(spec: Spec) -> str:
    return name_in_values(spec.addon("volcano")["values"])


def names_in_charts(context: Context) -> list[str]:
    return [name_in_values(release.values) for release in context.releases if release.chart == "volcano"]


def scheduler_names(context: Context) -> list[str]:
    """What Volcano is called here, whether or not it is installed."""
    return [*names_in_charts(context), scheduler_name(context.spec) if context.spec else FACTS["schedulerName"]]
