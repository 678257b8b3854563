"""Rules for OpenXPU's entry in a scheduler config."""

from collections.abc import Iterator

from gitops_accel.accelerators.openxpu import FACTS
from gitops_accel.accelerators.openxpu.names import BY_SHARES, EXTENDER, containers_running
from gitops_accel.accelerators.openxpu.settings import Settings
from gitops_accel.accelerators.openxpu.wiring import entries, listening_port, services_for
from gitops_accel.addons.kube_scheduler.configs import managed_resources
from gitops_accel.addons.kube_scheduler.urls import Url
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Severity, error, finding, warning
from gitops_accel.core.wording import join, suggestion

checks = Checks()

_EXTENDER = FACTS["extender"]
_ENTRY = "openxpu-extender-entry"
_URL = "openxpu-extender-url"


@checks.whole
def extender_entries(context: Context) -> Iterator[Finding]:
    for entry in entries(context):
        yield from _fields(entry)
        yield from _resources(entry)
        url = Url.of(entry)
        if url and not url.problem():
            yield from _route(url)
            yield from _port(url, context)


def _fields(entry: Field) -> Iterator[Finding]:
    for key, verb in _EXTENDER["verbs"].items():
        if entry[key].value != verb:
            found = f"has no route /{entry[key].text}" if entry[key].text else f"gives no pod a GPU without {key}"
            yield error(_ENTRY, entry[key], f"OpenXPU's extender {found}", f"set {key}: {verb}")
    for key in ("prioritizeVerb", "preemptVerb"):
        if entry[key].text:
            yield error(_ENTRY, entry[key].key_span(), f"OpenXPU's extender has no route for {key}", "remove it")
    if entry["nodeCacheCapable"].value is not True:
        message = "OpenXPU's extender reads node names only, and gets none without nodeCacheCapable"
        yield error(_ENTRY, entry["nodeCacheCapable"], message, "set nodeCacheCapable: true")
    if entry["ignorable"].value is True:
        message = "while an ignorable extender is down, pods are bound without a GPU"
        yield warning(_ENTRY, entry["ignorable"], message, "set ignorable: false")


def _resources(entry: Field) -> Iterator[Finding]:
    names = managed_resources(entry)
    hint = f"list {join(BY_SHARES, 'or')}, whichever the device plugin advertises"
    if not names:
        message = "without managedResources, every pod is sent to OpenXPU's extender"
        yield warning(_ENTRY, entry["managedResources"], message, hint)
    elif not any(name.text in BY_SHARES for name in names):
        message = f"OpenXPU's extender is called for {names[0].text}, and so never for shares"
        yield error(_ENTRY, names[0], message, suggestion(names[0].value, BY_SHARES, hint))


def _route(url: Url) -> Iterator[Finding]:
    path, right = url.part("path").rstrip("/"), _EXTENDER["path"]
    # A URL that ends in a verb is reported for every extender alike.
    if path != right and path.rpartition("/")[2] not in _EXTENDER["verbs"].values():
        # A proxy in front may add a prefix of its own.
        severity: Severity = "warning" if path.endswith(right) else "error"
        message = f"OpenXPU's extender serves {right}, not {path or '/'}"
        yield finding(severity, _URL, url.span("path"), message, f"make the path {right}")
    if url.part("scheme").lower() == "https":
        yield warning(
            _URL, url.span("scheme"), "OpenXPU's extender serves plain HTTP", "use http, unless a proxy adds TLS"
        )


def _port(url: Url, context: Context) -> Iterator[Finding]:
    ports, certain = _ports_in_files(url.part("host"), context)
    if not ports and (settings := Settings.in_use(context.spec)):
        ports, certain = {_EXTENDER["port"], settings.node_port}, False
    if ports and url.port not in ports:
        message = f"nothing leads from port {url.port} of {url.part('host')} to OpenXPU's extender"
        hint = f"use port {join(sorted(ports), 'or')}"
        yield finding("error" if certain else "warning", _URL, url.span("port"), message, hint)


def _ports_in_files(host: str, context: Context) -> tuple[set[int], bool]:
    """The ports of `host` that reach the extender, and whether there can be no others."""
    by_name: list[int | None] = []
    on_nodes: list[int | None] = []
    inside: list[int | None] = []
    for workload in context.workloads:
        for container in containers_running(workload, EXTENDER):
            services = services_for(workload, context)
            if not services:
                return set(), False
            on_nodes += [port.integer for port in container.find("ports[].hostPort")]
            if workload.spec["hostNetwork"].value is True:
                on_nodes.append(listening_port(container))
            for service in services:
                spec = service.root["spec"]
                ports = spec["ports"].elements()
                own = (
                    [listening_port(container)]
                    if spec["clusterIP"].text == "None"
                    else [port["port"].integer for port in ports]
                )
                inside += own
                if f"{host}.".startswith(f"{service.name}."):
                    by_name += own
                if spec["type"].text in ("NodePort", "LoadBalancer"):
                    on_nodes += [port["nodePort"].integer for port in ports]
    is_loopback = host in ("127.0.0.1", "localhost", "[::1]")
    found = by_name or (on_nodes if is_loopback else on_nodes + inside)
    known = {port for port in found if port is not None}
    return (set(), False) if None in found else (known, bool(by_name) or is_loopback)
