"""The name that pods give to be scheduled by Volcano."""

from gitops_accel.addons.volcano import FACTS
from gitops_accel.core.field import Field
from gitops_accel.core.spec import Spec


def name_in_values(values: Field) -> str:
    return values.at("custom.scheduler_name").text or str(FACTS["schedulerName"])


def scheduler_name(spec: Spec) -> str:
    return name_in_values(spec.addon("volcano")["values"])
