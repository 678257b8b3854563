"""The controller string: entries of the form `host:port:key=value`, joined by commas."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gitops_accel.accelerators.graphcore_ipu_pod import FACTS
from gitops_accel.accelerators.graphcore_ipu_pod.text import Text
from gitops_accel.cluster.names import dns_subdomain_problem, label_value_problem, qualified_name_problem
from gitops_accel.core.finding import Finding, error, has_errors, warning

SYNTAX = "graphcore-controller-syntax"
COMMA = "graphcore-controller-comma"
FORM = f"write host:port:key=value, as in vctl1:{FACTS['port']}:vipu-ctrl=vctl1"
ONE_STRING = "write one string on one line, with commas between the controllers"


class Controller(NamedTuple):
    host: Text
    port: int
    label: Text

    def __str__(self) -> str:
        return f"{self.host.value}:{self.port}:{self.label.value}"

    @property
    def address(self) -> str:
        return f"{self.host.value.lower().removesuffix('.')}:{self.port}"

    @property
    def node_label(self) -> tuple[str, str]:
        key, _, value = self.label.value.partition("=")
        return key, value


class Reading(NamedTuple):
    # The entries that are well formed.
    controllers: list[Controller]
    findings: list[Finding]


def has_variable(text: str) -> bool:
    """Whether a shell, Flux, Argo CD or a template will still change `text`."""
    return "$" in text or "{{" in text or "`" in text


def read_controllers(text: Text) -> Reading:
    """Entries that hold a variable are passed over."""
    text = text.cut(0, len(text.value.rstrip("\r\n")))
    if not text.value.strip():
        return _refused(text, "the list of V-IPU controllers is empty", FORM)
    if "{{" in text.value:
        return Reading([], [])
    if "\n" in text.value:
        return _refused(
            text.cut(text.value.index("\n") + 1).trimmed(), "the controllers are on several lines", ONE_STRING
        )
    if re.fullmatch(r"\[.*=.*\]|\{.*\}|- .*", text.value):
        return _refused(text, "the controllers are written as a list", ONE_STRING)
    controllers: list[Controller] = []
    findings: list[Finding] = []
    entries = list(text.split(","))
    for number, entry in enumerate(entries, 1):
        bare = entry.cut(0, len(entry.value.rstrip("\\"))) if number < len(entries) else entry
        if bare.value != entry.value:
            message = "the backslash before this comma reaches the operator as part of the label"
            hint = "remove it: only `helm --set` needs commas escaped, and only once"
            findings.append(error(COMMA, entry.cut(len(bare.value)).span(), message, hint))
        if not has_variable(bare.value):
            reading = read_entry(bare)
            controllers += reading.controllers
            findings += reading.findings
    return Reading(controllers, findings)


def read_entry(entry: Text) -> Reading:
    value = entry.value
    if not value.strip():
        return _refused(entry.cut(0, 0), "a controller entry is empty", "remove the extra comma, or " + FORM)
    if space := re.search(r"\s+", value):
        at = entry.cut(space.end()) if space.start() == 0 else entry.cut(space.start() - 1, space.end())
        hint = "remove it; only a comma goes between controllers"
        return _refused(at, f"controller {value!r} holds white space", hint)
    if scheme := re.match(r"[A-Za-z][\w+.-]*://", value):
        return _refused(entry.cut(0, scheme.end()), f"controller {value} has a URL scheme", f"remove {scheme[0]}")
    parts = list(entry.split(":"))
    if len(parts) != 3:
        return _refused(entry, *_explain_shape(value))
    host, port, label = parts
    findings = [*check_host(host), *_check_port(port), *check_label(label)]
    return Reading([] if has_errors(findings) else [Controller(host, int(port.value), label)], findings)


def _explain_shape(entry: str) -> tuple[str, str]:
    parts = entry.split(":")
    if len(parts) == 2 and "=" in parts[1] and not re.match(r"[0-9]+[^\w]", parts[1]):
        return f"controller {entry} has no port", f"write {parts[0]}:{FACTS['port']}:{parts[1]}"
    if len(parts) == 2 and parts[1].isdigit():
        return f"controller {entry} has no node label", f"add the label of its Poplar servers: {entry}:key=value"
    message = f"controller {entry} must have 3 parts between colons, not {len(parts)}"
    if len(parts) > 3 and entry.count("=") > 1:
        return message, "put a comma between controllers"
    if len(parts) > 4 and re.match(r"\[?[0-9A-Fa-f]{0,4}:[0-9A-Fa-f]{0,4}:", entry):
        return message, "an IPv6 address does not fit this form: use a DNS name"
    return message, FORM


def check_host(host: Text) -> Iterator[Finding]:
    name = host.value
    if re.fullmatch(r"[0-9.]+", name):
        octets = name.split(".")
        if len(octets) != 4 or not all(re.fullmatch("0|[1-9][0-9]{0,2}", part) and int(part) < 256 for part in octets):
            hint = "write four numbers from 0 to 255, without leading zeros"
            yield error(SYNTAX, host.span(), f"controller host {name} is not an IPv4 address", hint)
    elif not name.isascii() or dns_subdomain_problem(name.lower().removesuffix(".")):
        hint = "give the host alone, with no scheme, port or path; `vipu --server-version` prints it"
        yield error(SYNTAX, host.span(), f"controller host {name!r} is not a DNS name or an IPv4 address", hint)


def _check_port(port: Text) -> Iterator[Finding]:
    if not (re.fullmatch("[0-9]{1,5}", port.value) and 0 < int(port.value) < 2**16):
        message = f"controller port {port.value!r} is not a number from 1 to 65535"
        yield error(SYNTAX, port.span(), message, f"give the controller's port, most often {FACTS['port']}")


def check_label(label: Text) -> Iterator[Finding]:
    parts = list(label.split("="))
    hint = "give the one node label of this controller's Poplar servers, as in vipu-ctrl=vctl1"
    if len(parts) != 2:
        yield error(SYNTAX, label.span(), f"controller label {label.value!r} is not of the form key=value", hint)
        return
    key, value = parts
    if problem := qualified_name_problem(key.value):
        yield error(SYNTAX, key.span(), f"controller label key {key.value!r} {problem}", hint)
    if problem := label_value_problem(value.value):
        yield error(SYNTAX, value.span(), f"controller label value {value.value!r} {problem}", hint)
    elif not value.value:
        yield error(SYNTAX, label.span(), f"controller label {label.value!r} has no value", hint)


def check_repeats(controllers: list[Controller]) -> Iterator[Finding]:
    addresses: set[str] = set()
    labels: dict[str, str] = {}
    for controller in controllers:
        address, label = controller.address, controller.label
        if address in addresses:
            hint = "give each controller one label, and put it on all of its Poplar servers"
            message = f"controller {address} is listed twice"
            yield warning("graphcore-controller-repeated", controller.host.span(), message, hint)
        elif label.value in labels:
            message = f"label {label.value} already selects the nodes of controller {labels[label.value]}"
            hint = "give each controller its own label, unless the same nodes reach both racks"
            yield warning("graphcore-controller-repeated", label.span(), message, hint)
        addresses.add(address)
        labels.setdefault(label.value, address)


def _refused(at: Text, message: str, hint: str) -> Reading:
    return Reading([], [error(SYNTAX, at.span(), message, hint)])
