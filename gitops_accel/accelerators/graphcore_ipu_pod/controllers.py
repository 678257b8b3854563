"""Rules for the controller string, wherever it is written."""

from collections.abc import Iterator

from gitops_accel.accelerators.graphcore_ipu_pod import FACTS
from gitops_accel.accelerators.graphcore_ipu_pod.grammar import (
    FORM,
    ONE_STRING,
    SYNTAX,
    Controller,
    check_repeats,
    has_variable,
    read_controllers,
)
from gitops_accel.accelerators.graphcore_ipu_pod.helm_set import KEY, SetValue, from_assignment, from_command
from gitops_accel.accelerators.graphcore_ipu_pod.settings import (
    CHART,
    chart_traits,
    controller_string,
    spec_controllers,
)
from gitops_accel.accelerators.graphcore_ipu_pod.text import Text
from gitops_accel.cluster.model import Cluster
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Severity, Unchecked, error, finding, warning
from gitops_accel.core.objects import ChartRelease, KubeObject, Workload
from gitops_accel.core.wording import closest, join, suggestion, type_name

checks = Checks()
PLACEHOLDER = "graphcore-controller-placeholder"
DATA_KEY = "controllers.yaml"


@checks.chart("*")
def in_values(release: ChartRelease, context: Context) -> Iterator[Finding]:
    # An umbrella chart may also set it under the subchart's name.
    for key in (KEY, f"{CHART['name']}.{KEY}"):
        field = release.values.at(key)
        assignments = [item for item in release.assignments if item.key == key and item.value.text is not None]
        if assignments:
            yield from _check_set_value(from_assignment(assignments[-1]), context)
        elif field.present:
            yield from _check_field(field, context)
        elif key == KEY and release.chart == CHART["name"] and release.complete:
            if "vipuControllers" in release.values["global"]:
                yield error(SYNTAX, field, "the list of V-IPU controllers is empty", FORM)
            else:
                default = chart_traits(release.version)["placeholder"]
                message = f"{KEY} is not set, so the operator gets the chart's placeholder {default}"
                yield warning(PLACEHOLDER, release.at, message, f"set {KEY} to your V-IPU controllers")


@checks.kind("ConfigMap")
def in_config_map(config_map: KubeObject, context: Context) -> Iterator[Finding]:
    if not config_map.name.endswith("-vipu-controllers"):
        return
    data = config_map.root["data"]
    if data[DATA_KEY].text is not None:
        yield from _check_field(data[DATA_KEY], context)
    elif config_map.name == f"{CHART['name']}-vipu-controllers" and data.mapping and DATA_KEY not in data:
        key, field = next(data.entries())
        if not any(_takes_values_from(release, config_map) for release in context.releases):
            message = f"{config_map} has the key {key}, but the chart keeps the controllers under {DATA_KEY}"
            yield warning("graphcore-controller-key", field.key_span(), message, f"name the key {DATA_KEY}")


def _takes_values_from(release: ChartRelease, config_map: KubeObject) -> bool:
    names = release.owner.root.find("spec.valuesFrom[].name") if release.owner else []
    return any(name.text == config_map.name for name in names)


@checks.workload
def in_commands(workload: Workload, context: Context) -> Iterator[Finding]:
    for container in workload.all_containers:
        command, arguments = container["command"], container["args"]
        if any(KEY in word for word in command.texts + arguments.texts):
            for value in from_command(command.elements() + arguments.elements()):
                yield from _check_set_value(value, context)


def _check_field(field: Field, context: Context) -> Iterator[Finding]:
    if field.text is None:
        hint = ONE_STRING if field.elements() else FORM
        yield error(SYNTAX, field, f"{KEY} must be a string, not {type_name(field.value)}", hint)
    else:
        yield from _check_text(Text.of(field), context)


def _check_set_value(value: SetValue, context: Context) -> Iterator[Finding]:
    yield from value.findings
    for found in _check_text(value.text, context):
        if not any(found.rule == other.rule for other in value.findings):
            yield found


def _check_text(text: Text, context: Context) -> Iterator[Finding]:
    # The spec's own string has been checked at the pools that it comes from.
    if context.spec and text.value.rstrip("\n") == controller_string(context.spec) != "":
        return
    if has_variable(text.value):
        context.unchecked.append(Unchecked(text.span().path, "a V-IPU controller holds a variable"))
    controllers, findings = read_controllers(text)
    yield from findings
    yield from check_repeats(controllers)
    placeholders = [traits["placeholder"] for traits in CHART["versions"].values()]
    for controller in controllers:
        missing = list(_check_label_carried(controller, context.cluster, context)) if context.cluster else []
        yield from missing
        if str(controller) in placeholders and not missing:
            message = f"{controller} is the chart's placeholder"
            yield warning(PLACEHOLDER, controller.host.span(), message, "give your own V-IPU controller")


def _check_label_carried(controller: Controller, cluster: Cluster, context: Context) -> Iterator[Finding]:
    key, value = controller.node_label
    if any(value in pool.values_of(key) for pool in cluster.pools):
        return
    declared = spec_controllers(context.spec) if context.spec else []
    keys = {*FACTS["nodeLabels"], *(other.node_label[0] for other in declared)}
    # A spec declares every controller's label. Only a key that is unlike those may be on the nodes for another reason.
    severity: Severity = "error"
    if cluster.may_carry(key, value) and key not in keys and not closest(key, keys):
        if key.partition("/")[0].endswith(("kubernetes.io", "k8s.io")):
            return
        severity = "warning"
    keys.add(key)
    carried = sorted({f"{name}={pool.labels[name]}" for pool in cluster.pools for name in keys if name in pool.labels})
    hint = "put this label on the controller's Poplar servers" + (f", or use {join(carried, 'or')}" if carried else "")
    own = [other.label.value for other in declared if other.address == controller.address]
    yield finding(
        severity,
        "graphcore-controller-label-unmatched",
        controller.label.span(),
        f"no pool carries {key}={value}, so the workers of controller {controller.address} have no node",
        f"did you mean {own[0]}?" if own else suggestion(controller.label.value, carried, hint),
    )
