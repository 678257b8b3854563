"""What Poplar servers carry, and the mistakes in their part of a spec. They advertise no extended resource."""

from collections.abc import Iterator

from gitops_accel.accelerators.graphcore_ipu_pod import FACTS, NAME
from gitops_accel.accelerators.graphcore_ipu_pod.grammar import Controller, check_repeats
from gitops_accel.accelerators.graphcore_ipu_pod.settings import CHART, chart_version, read_pool, spec_controllers
from gitops_accel.accelerators.graphcore_ipu_pod.values import check_crd_shipped
from gitops_accel.accelerators.graphcore_ipu_pod.vipu_version import check_vipu_versions
from gitops_accel.cluster.model import HOSTNAME
from gitops_accel.cluster.names import (
    dns_label_problem,
    dns_subdomain_problem,
    is_extended_resource,
    qualified_name_problem,
)
from gitops_accel.core.accelerator import Advertisement
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.naming import POOL_LABEL
from gitops_accel.core.spec import PoolSpec, Spec
from gitops_accel.core.wording import join

CONFLICT = "graphcore-controller-conflict"


def check_spec(spec: Spec) -> Iterator[Finding]:
    pools = spec.pools_of(NAME)
    if not pools:
        return
    sizes: dict[str, int] = {}
    for pool in pools:
        reading, ipus = read_pool(pool), pool.field["ipus"]
        yield from reading.findings
        for controller in reading.controllers:
            yield from _check_own_labels(pool, controller)
            if ipus.integer and (first := sizes.setdefault(controller.address, ipus.integer)) != ipus.integer:
                message = (
                    f"controller {controller.address} has {ipus.integer} IPUs here, and {first} in an earlier pool"
                )
                yield warning(CONFLICT, ipus, message, "give the rack's total in each pool that shares it")
    controllers = spec_controllers(spec)
    yield from check_repeats(controllers)
    yield from check_vipu_versions(pools)
    yield from _check_other_pools(spec, controllers)
    yield from _check_macvlan(spec.settings(NAME)["macvlan"])
    if spec.settings(NAME)["install"].value is not False:
        yield from _check_versions(spec)
        yield from _check_object_names(spec.settings(NAME)["values"])


def _check_object_names(values: Field) -> Iterator[Finding]:
    """The chart's objects are named after these, and the README has commands for them."""
    for field in (values["nameOverride"], values["fullnameOverride"]):
        if field.text and (problem := dns_label_problem(field.text[:63].removesuffix("-"))):
            yield error("invalid-spec", field, f"{field.key} {field.text!r} {problem}", "change it, or remove it")


def _own_labels(pool: PoolSpec) -> dict[str, str]:
    """The labels that all the pool's nodes have whatever their controller."""
    host = {HOSTNAME: pool.node_names[0]} if len(pool.node_names) == 1 else {}
    return {POOL_LABEL: pool.name, **host, **pool.labels, **pool.selector}


def _check_own_labels(pool: PoolSpec, controller: Controller) -> Iterator[Finding]:
    key, value = controller.node_label
    own = _own_labels(pool)
    if own.get(key, value) != value:
        message = f"the controller selects {key}={value}, but pool {pool.name} has {key}={own[key]}"
        yield error(CONFLICT, controller.label.span(), message, "use the same value in both, or another key")
    elif key == HOSTNAME and key not in own:
        message = f"{key} differs from node to node, so it cannot label pool {pool.name}"
        yield error(CONFLICT, controller.label.span(), message, "use a key of your own, such as vipu-ctrl")


def _check_other_pools(spec: Spec, controllers: list[Controller]) -> Iterator[Finding]:
    labels = {controller.node_label: controller.address for controller in controllers}
    for pool in spec.pools:
        for (key, value), address in labels.items() if pool.accelerator != NAME else ():
            if _own_labels(pool).get(key) == value:
                yield warning(
                    CONFLICT,
                    pool.field["labels" if key in pool.labels else "selector"][key],
                    f"pool {pool.name} has no Poplar servers, but {key}={value} lets it take workers of {address}",
                    "give the controller a label that only its Poplar servers have",
                )


def _check_macvlan(macvlan: Field) -> Iterator[Finding]:
    network, resource = macvlan["network"], macvlan["resource"]
    if network.text is not None:
        namespace, slash, name = network.text.rpartition("/")
        if dns_subdomain_problem(name) or (slash and dns_label_problem(namespace)):
            message = f"{network.text!r} cannot name a NetworkAttachmentDefinition"
            yield error("graphcore-macvlan-name", network, message, "write name or namespace/name, in lower case")
    if resource.text is not None and (qualified_name_problem(resource.text) or not is_extended_resource(resource.text)):
        hint = "write domain/name, as `kubectl describe node` lists it for a Poplar server"
        yield error("graphcore-macvlan-name", resource, f"{resource.text!r} cannot name an extended resource", hint)


def _check_versions(spec: Spec) -> Iterator[Finding]:
    first, last = FACTS["kubernetes"]["first"], FACTS["kubernetes"]["last"]
    if not spec.kubernetes.within(first, last):
        yield warning(
            "graphcore-kubernetes-version",
            spec.field["kubernetes"],
            f"Graphcore supports the IPU Operator on Kubernetes {first} to {last}, not {spec.kubernetes}",
            "the chart accepts this version; run the generated test before you rely on it",
        )
    version, field = chart_version(spec), spec.settings(NAME)["version"]
    if version in CHART["versions"]:
        yield from check_crd_shipped(version, field)
    else:
        hint = f"use {join(CHART['versions'], 'or')}, or check that the repository has it"
        yield warning("graphcore-chart-version", field, f"chart {CHART['name']} has no known version {version}", hint)


def advertise(pool: PoolSpec, spec: Spec) -> Advertisement:
    (controller,) = read_pool(pool).controllers
    key, value = controller.node_label
    traits = {"controller": controller.address, "ipus": pool.field["ipus"].integer}
    return Advertisement(assigned_labels={} if key == HOSTNAME else {key: value}, traits=traits)
