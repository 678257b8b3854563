"""An extender's URL against the Service that it names."""

import re
from collections.abc import Iterator

from gitops_accel.addons.kube_scheduler import FACTS
from gitops_accel.addons.kube_scheduler.configs import scheduler_configs
from gitops_accel.addons.kube_scheduler.urls import Url
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.wording import closest, join

checks = Checks()

_RULE = "extender-service"
_SERVICE_HOST = r"(?P<name>[-a-z0-9]+)(?:\.(?P<namespace>[-a-z0-9]+)(?P<svc>\.svc(?:\..*)?)?)?"
_NODE_PORTS = range(30000, 32768)


@checks.whole
def extender_services(context: Context) -> Iterator[Finding]:
    for config in scheduler_configs(context):
        for url in filter(None, map(Url.of, config.extenders)):
            if url.problem():
                continue
            host = url.part("host").lower()
            if re.fullmatch(r"localhost|[0-9.]+|\[.*", host):
                yield from _by_address(url, context)
            elif parts := re.fullmatch(_SERVICE_HOST, host):
                namespace = parts["namespace"] or (config.config_map.namespace if config.config_map else None)
                found = context.named("Service", parts["name"], namespace)
                if len(found) == 1:
                    yield from _port(url, found[0], context)
                elif not found and (parts["svc"] or not parts["namespace"]):
                    yield from _absent(url, parts["name"], namespace, context)


def _has_own_rules(url: Url) -> bool:
    return any(mark in str(url) for mark in FACTS["ownPortRules"])


def _absent(url: Url, name: str, namespace: str | None, context: Context) -> Iterator[Finding]:
    """It may be in the cluster, so only a likely stand-in among the files is reported."""
    if others := context.named("Service", name):
        message = f"the Service {name} is in the namespace {others[0].namespace}, not {namespace}"
        yield warning(_RULE, url.span("host"), message, f"use {name}.{others[0].namespace}.svc")
    elif meant := closest(name, (service.name for service in context.of_kind("Service"))):
        yield warning(_RULE, url.span("host"), f"no Service {name} is among the files", f"did you mean {meant}?")


def _port(url: Url, service: KubeObject, context: Context) -> Iterator[Finding]:
    spec = service.root["spec"]
    ports = {port["port"].integer: port for port in spec["ports"].elements()}
    # These names lead straight to an address, whatever ports the Service lists.
    is_direct = spec["clusterIP"].text == "None" or spec["type"].text == "ExternalName"
    if is_direct or service.partial or not ports or None in ports or _has_own_rules(url):
        return
    if url.port in ports:
        yield from _target(ports[url.port], service, context)
        return
    roles = [key for port in ports.values() for key in ("targetPort", "nodePort") if port[key].value == url.port]
    message = f"the Service {service.name} has no port {url.port}" + (f": that is its {roles[0]}" if roles else "")
    yield error(_RULE, url.span("port"), message, f"use port {join(ports, 'or')}")


def _by_address(url: Url, context: Context) -> Iterator[Finding]:
    if _has_own_rules(url):
        return
    services = context.of_kind("Service")
    for service in services:
        if service.root["spec"]["clusterIP"].text == url.part("host"):
            yield from _port(url, service, context)
            return
    opened = [(service, port) for service in services for port in service.root.find("spec.ports[]")]
    for service, port in opened:
        if port["nodePort"].value == url.port:
            yield from _target(port, service, context)
            return
    likely = [(service, port["nodePort"].integer) for service, port in opened if "extender" in service.name]
    if url.port in _NODE_PORTS and (numbers := [f"{number} ({item.name})" for item, number in likely if number]):
        message = f"no Service among the files has the nodePort {url.port}"
        yield warning(_RULE, url.span("port"), message, f"use {join(numbers, 'or')}")


def _target(port: Field, service: KubeObject, context: Context) -> Iterator[Finding]:
    """A container may listen on a port that it does not declare, so this is never certain."""
    selector = service.root["spec"]["selector"].strings
    declared = [
        entry
        for workload in context.workloads
        if selector
        and selector.items() <= workload.metadata["labels"].strings.items()
        and (service.namespace is None or workload.owner.namespace in (None, service.namespace))
        for container in workload.all_containers
        for entry in container["ports"].elements()
    ]
    target = port["targetPort"] if port["targetPort"].present else port["port"]
    if declared and not any(target.value in (entry["containerPort"].value, entry["name"].value) for entry in declared):
        message = f"the extender's Service leads to port {target.value}, which its pods do not declare"
        numbers = join((entry["containerPort"].value for entry in declared), "or")
        yield warning(_RULE, target, message, f"set targetPort to {numbers}")
