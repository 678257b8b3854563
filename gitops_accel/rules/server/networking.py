"""Ingress, IngressClass and NetworkPolicy."""

import re

from gitops_accel.cluster.names import dns_subdomain_problem
from gitops_accel.core.field import Field
from gitops_accel.rules.server.addresses import CIDR, parse_cidr, parse_ip
from gitops_accel.rules.server.common import (
    DNS_LABEL,
    DNS_SUBDOMAIN,
    GIVEN_SUBDOMAIN,
    LABEL_SELECTOR,
    PORT,
    PORT_OR_NAME,
    domain_and_path,
    letter_first_label_problem,
    path_segment_problem,
    port_name_problem,
)
from gitops_accel.rules.server.table import (
    Review,
    Rule,
    at_most,
    each,
    each_string,
    each_struct,
    each_text,
    every,
    fields,
    is_from,
    is_set,
    needs,
    number,
    one_key_of,
    one_of,
    since,
    text,
)

_CLASS_ANNOTATION = "kubernetes.io/ingress.class"


def _host_problem(host: str) -> str | None:
    name = host.removeprefix("*.")
    return (
        "may hold '*' only as its whole first label" if "*" in name else dns_subdomain_problem(host.replace("*", "x"))
    )


def _rule_host_problem(host: str) -> str | None:
    return "must be a DNS name, not an IP address" if parse_ip(host) else _host_problem(host)


def _name_or_number(service: Field, review: Review) -> None:
    port = service["port"]
    if port["name"].value and port["number"].value:
        review.forbidden(port["number"], "together with name", "keep either name or number")
    elif not port["name"].value and not port["number"].value:
        review.missing(*((port, "name or number") if port.present else (service, "port")))


def _path_suits_type(entry: Field, review: Review) -> None:
    path, kind = entry["path"], entry["pathType"].text
    is_literal = kind in ("Exact", "Prefix")
    if not path.text:
        if is_literal:
            review.missing(entry, "path", "add path: /", when=f"with pathType {kind}")
    elif not path.text.startswith("/"):
        review.invalid(path, f"is {path.text[:80]!r}, but must start with '/'", "put '/' before it")
    elif is_literal and (found := re.search(r"//|/\.\.?(/|\Z)|%2[fF]", path.text)):
        hint = "simplify the path, or use pathType: ImplementationSpecific"
        review.invalid(path, f"cannot hold {found[0]!r} with pathType {kind}", hint)


def _routes_something(spec: Field, review: Review) -> None:
    if not any(is_set(spec[key]) for key in ("rules", "defaultBackend", "backend")):
        review.missing(spec, "rules or a default backend")


def _one_class(ingress: Field, review: Review) -> None:
    annotations, name = ingress.at("metadata.annotations"), ingress.at("spec.ingressClassName")
    annotation = annotations[_CLASS_ANNOTATION]
    if _CLASS_ANNOTATION not in annotations or not name.present:
        return
    if annotation.value != name.value:
        review.forbidden(annotation, "with a different spec.ingressClassName")
    elif not is_from(review, "1.25"):
        review.forbidden(annotation, f"together with spec.ingressClassName in Kubernetes {review.version}")


def _namespace_suits_scope(parameters: Field, review: Review) -> None:
    scope, namespace = parameters["scope"].value, parameters["namespace"]
    if scope == "Namespace" and not is_set(namespace):
        review.missing(parameters, "namespace", when="with scope: Namespace")
    elif scope in (None, "Cluster") and namespace.present:
        review.forbidden(namespace, "without scope: Namespace", "add scope: Namespace, or remove namespace")


def _port_range(entry: Field, review: Review) -> None:
    port, end = entry["port"], entry["endPort"]
    if end.integer is None:
        return
    if port.integer is None:
        review.forbidden(end, "unless port is a number", "set port to the first number of the range")
    elif end.integer < port.integer:
        review.invalid(end, f"is {end.integer}, below port {port.integer}", "put the lower number in port")
    else:
        PORT(end, review)


def _one_sort_of_peer(peer: Field, review: Review) -> None:
    selectors = [key for key in ("podSelector", "namespaceSelector") if peer[key].present]
    if selectors and peer["ipBlock"].present:
        review.forbidden(peer["ipBlock"], f"together with {selectors[0]}", "make it a list item of its own")
    elif not selectors and not peer["ipBlock"].present:
        review.missing(peer, "podSelector, namespaceSelector or ipBlock", "add one; podSelector: {} is every pod")


def _exceptions_are_inside(block: Field, review: Review) -> None:
    whole = parse_cidr(block["cidr"].text or "")
    for item in block["except"].elements():
        part = parse_cidr(item.text or "")
        if whole and part and (part.network_address not in whole or part.prefixlen <= whole.prefixlen):
            review.invalid(item, f"is {item.text}, which is not a smaller range inside {whole}", "narrow or remove it")


_REFERENCE = fields(
    needs("kind", "name"),
    apiGroup=GIVEN_SUBDOMAIN,
    kind=text(path_segment_problem),
    name=text(path_segment_problem),
)
_SERVICE_NAME = since("1.36", DNS_LABEL, before=text(letter_first_label_problem, "use a Service's name"))
_BACKEND_SERVICE = fields(
    needs("name"),
    _name_or_number,
    name=_SERVICE_NAME,
    port=fields(
        name=text(port_name_problem, "use the name of a Service's port, or number"),
        number=number(1, 65535, zero_is_unset=True),
    ),
)
_BACKEND = fields(one_key_of("service", "resource"), service=_BACKEND_SERVICE, resource=_REFERENCE)
_BETA_BACKEND = fields(
    one_key_of("serviceName", "resource"), serviceName=_SERVICE_NAME, servicePort=PORT_OR_NAME, resource=_REFERENCE
)


def _backend(backend: Field, review: Review) -> None:
    is_beta = (review.root["apiVersion"].text or "").endswith("beta1")
    (_BETA_BACKEND if is_beta else _BACKEND)(backend, review)


_HOST_HINT = "use a host name such as app.example.com or *.example.com, with no scheme or port"
_PATH = fields(
    _path_suits_type,
    pathType=one_of("Exact", "Prefix", "ImplementationSpecific", may_be_empty=False),
    backend=_backend,
)
_INGRESS_SPEC = fields(
    _routes_something,
    ingressClassName=GIVEN_SUBDOMAIN,
    defaultBackend=_backend,
    backend=_backend,
    rules=each(fields(host=text(_rule_host_problem, _HOST_HINT), http=fields(needs("paths"), paths=each(_PATH)))),
    tls=each(
        fields(
            hosts=each_text(_host_problem, _HOST_HINT),
            secretName=since("1.22", DNS_SUBDOMAIN),
        )
    ),
)
_CLASS_SCOPE = fields(
    _namespace_suits_scope, scope=one_of("Cluster", "Namespace", may_be_empty=False), namespace=DNS_LABEL
)
_CLASS_SPEC = fields(
    needs("controller"),
    controller=text(domain_and_path(250), "write it like example.com/ingress-controller"),
    parameters=every(_REFERENCE, since("1.22", _CLASS_SCOPE)),
)
_POLICY_PORTS = each(
    fields(since("1.22", _port_range), port=PORT_OR_NAME, protocol=one_of("TCP", "UDP", "SCTP", may_be_empty=False))
)
_PEERS = each_struct(
    fields(
        _one_sort_of_peer,
        podSelector=LABEL_SELECTOR,
        namespaceSelector=LABEL_SELECTOR,
        ipBlock=fields(_exceptions_are_inside, cidr=CIDR, **{"except": each_string(CIDR)}),
    )
)
_POLICY_SPEC = fields(
    podSelector=LABEL_SELECTOR,
    ingress=each(fields(ports=_POLICY_PORTS, **{"from": _PEERS})),
    egress=each(fields(ports=_POLICY_PORTS, to=_PEERS)),
    policyTypes=every(at_most(2), each_string(one_of("Ingress", "Egress", may_be_empty=False))),
)

KINDS: dict[str, Rule] = {
    "Ingress": fields(needs("spec"), _one_class, spec=_INGRESS_SPEC),
    "IngressClass": fields(needs("spec"), spec=_CLASS_SPEC),
    "NetworkPolicy": fields(spec=_POLICY_SPEC),
}
