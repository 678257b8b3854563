"""What Neuron nodes advertise, and the mistakes in their part of a spec."""

from collections.abc import Iterator

from gitops_accel.accelerators.neuron import CORE, DEVICE, FACTS, INSTANCE_LABEL, NAME
from gitops_accel.accelerators.neuron.instances import INSTANCES, instance
from gitops_accel.accelerators.neuron.settings import CHART, scheduler_of
from gitops_accel.cluster.version import Version
from gitops_accel.core.accelerator import Advertisement
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.objects import DEFAULT_SCHEDULER
from gitops_accel.core.spec import PoolSpec, Spec
from gitops_accel.core.wording import closest, join, plural

_RULE = "neuron-instance-type"


def check_spec(spec: Spec) -> Iterator[Finding]:
    for pool in spec.pools_of(NAME):
        if pool.field["instanceType"].text:
            yield from _check_pool(pool.field)
    settings, scheduler = spec.settings(NAME), scheduler_of(spec)
    if scheduler is None and settings["schedulerName"].present:
        message = "schedulerName has no effect, because the scheduler extension is off"
        yield warning("unused-setting", settings["schedulerName"].key_span(), message, "set scheduler: true")
    elif scheduler and settings["install"].value is not False:
        yield from _check_scheduler(spec, scheduler)


def _check_pool(pool: Field) -> Iterator[Finding]:
    name = pool["instanceType"].value
    known = instance(name)
    figures = {"devices": known.devices, "cores": known.cores}
    for key, figure in figures.items():
        if figure and pool[key].integer not in (None, figure):
            message = f"{name} has {plural(figure, key[:-1])}, not {pool[key].value}"
            yield error(_RULE, pool[key], message, f"remove {key}, or choose another instanceType")
    if missing := [key for key, figure in figures.items() if not figure and not pool[key].present]:
        hint = f"set {join(missing)} to what one node advertises" + (f": {known.remark}" if known.remark else "")
        if not known.devices and (meant := closest(name, INSTANCES)):
            hint = f"did you mean {meant}? If not, {hint}"
        yield error(_RULE, pool["instanceType"], f"the {join(missing)} of {name} are not known", hint)
    elif not known.cores and (cores := pool["cores"].integer):
        devices = known.devices or pool["devices"].integer or 1
        if cores % devices:
            message = f"{cores} cores do not divide among {devices} devices"
            yield error(_RULE, pool["cores"], message, "give the cores of the whole node")


def _check_scheduler(spec: Spec, name: str) -> Iterator[Finding]:
    settings = spec.settings(NAME)
    if name == DEFAULT_SCHEDULER:
        if not settings.at("values.scheduler.defaultScheduler.enabled").value:
            message = f"the chart's scheduler is a second one, and cannot be called {name}"
            at = settings["schedulerName"]
            yield error("neuron-scheduler-name", at, message, "choose another name, such as neuron")
        return
    if settings["version"].present or settings.at("values.scheduler.customScheduler.image.tag").present:
        return
    own = Version.of(CHART["kubeScheduler"])
    if spec.kubernetes not in (own, Version(own.major, own.minor + 1)):
        yield warning(
            "neuron-scheduler-skew",
            settings["scheduler"],
            f"the chart runs kube-scheduler {own}, which is not supported beside Kubernetes {spec.kubernetes}",
            f"set values.scheduler.customScheduler.image.tag to an EKS Distro tag for {spec.kubernetes}",
        )


def advertise(pool: PoolSpec, spec: Spec) -> Advertisement:
    name, settings = pool.field["instanceType"].value, spec.settings(NAME)
    known, scheduler, present = instance(name), scheduler_of(spec), FACTS["presentLabel"]
    is_pinned = settings["install"].value is not False and settings["version"].value in (None, CHART["version"])
    return Advertisement(
        resources={
            DEVICE: known.devices or pool.field["devices"].value,
            CORE: known.cores or pool.field["cores"].value,
        },
        discovered_labels={INSTANCE_LABEL: name, **({present: "true"} if is_pinned else {})},
        unknown_labels=(present,),
        owned_labels=(present,),
        common_labels=(INSTANCE_LABEL,),
        schedulers=(scheduler,) if scheduler else (),
    )
