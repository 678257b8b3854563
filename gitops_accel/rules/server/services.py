"""Service."""

from gitops_accel.cluster.names import dns_subdomain_problem, qualified_name_problem
from gitops_accel.core.field import Field
from gitops_accel.core.finding import warning
from gitops_accel.rules.server.addresses import REACHABLE_IP, cidr_problem, ip_problem, one_per_family, parse_ip
from gitops_accel.rules.server.common import DNS_LABEL, LABELS, PORT, PROTOCOL, port_name_problem
from gitops_accel.rules.server.table import (
    Review,
    Rule,
    each,
    each_string,
    every,
    fields,
    is_from,
    is_set,
    needs,
    number,
    one_of,
    since,
    text,
)

_TYPES = ("ClusterIP", "NodePort", "LoadBalancer", "ExternalName")
_NODE_PORTS = range(30000, 32768)
_KUBELET_PORT = 10250
_SOURCE_RANGES = "service.beta.kubernetes.io/load-balancer-source-ranges"
_TOPOLOGY_MODE = "service.kubernetes.io/topology-mode"
_TOPOLOGY_HINTS = "service.kubernetes.io/topology-aware-hints"

_TRAFFIC_POLICIES = ("Cluster", "Local")
_CLUSTER_IP = text(
    lambda value: None if value == "None" else ip_problem(value),
    "use an address, None for a headless Service, or leave it out",
    may_be_empty=False,
)
_EXTERNAL_NAME = text(lambda name: dns_subdomain_problem(name.removesuffix(".")), "use a host name alone")
_AFFINITY = fields(clientIP=fields(timeoutSeconds=number(1, 86400)))
_QUALIFIED = text(qualified_name_problem, "write it as name or example.com/name", may_be_empty=False)


def _names_when_several(ports: Field, review: Review) -> None:
    items = ports.elements()
    for port in items if len(items) > 1 else ():
        if not is_set(port["name"]):
            review.missing(port, "name", "name every port", when="when there are several ports")


PORT_FIELDS: dict[str, Rule] = {"name": DNS_LABEL, "protocol": PROTOCOL, "appProtocol": _QUALIFIED}
NUMBERED_PORTS = every(_names_when_several, each(fields(port=PORT, **PORT_FIELDS)))


def _type_of(spec: Field) -> str:
    return spec["type"].text or "ClusterIP"


def _is_headless(spec: Field) -> bool:
    return spec["clusterIP"].text == "None"


def _fields_suit_type(spec: Field, review: Review) -> None:
    kind = _type_of(spec)
    if kind not in _TYPES:
        return
    why = f"in a Service of type {kind}"
    if kind == "ExternalName":
        if not is_set(spec["externalName"]):
            review.missing(spec, "externalName", when=why)
        _EXTERNAL_NAME(spec["externalName"], review)
        for key in ("clusterIP" if is_set(spec["clusterIP"]) else "clusterIPs", "ipFamilies", "ipFamilyPolicy"):
            if is_set(spec[key]):
                review.forbidden(spec[key], why)
    elif not _is_headless(spec):
        if not is_set(spec["ports"]):
            review.missing(spec, "ports", "add a port, or set clusterIP: None for a headless Service")
    elif kind != "ClusterIP":
        review.invalid(spec["clusterIP"], f"cannot be None {why}", "remove clusterIP, or use type: ClusterIP")

    if kind != "LoadBalancer":
        for key in ("loadBalancerSourceRanges", "allocateLoadBalancerNodePorts", "loadBalancerClass"):
            if spec[key].value not in (None, []):
                review.forbidden(spec[key], why, "remove it, or set type: LoadBalancer")
    by_address = kind == "ClusterIP" and is_set(spec["externalIPs"]) and is_from(review, "1.25")
    is_external = by_address or kind in ("NodePort", "LoadBalancer")
    if not is_external and spec["externalTrafficPolicy"].text in _TRAFFIC_POLICIES:
        review.forbidden(spec["externalTrafficPolicy"], why, "remove it, or set type: NodePort or LoadBalancer")


def _port_numbers_differ(spec: Field, review: Review) -> None:
    for key in ("port", "nodePort"):
        seen: dict[tuple[int, str], Field] = {}
        for port in spec["ports"].elements():
            if value := port[key].integer:
                protocol = port["protocol"].text or "TCP"
                first = seen.setdefault((value, protocol), port)
                # Two protocols may share a node port only if they share the port too.
                if first is port and key == "nodePort" and _type_of(spec) != "ExternalName":
                    others = (other for (taken, _), other in seen.items() if taken == value)
                    first = next((other for other in others if other["port"].value != port["port"].value), port)
                if first is not port:
                    review.repeated(port[key], first[key], f"{key} {value}")


def _node_ports(spec: Field, review: Review) -> None:
    kind = _type_of(spec)
    requested = [port for port in spec.find("ports[].nodePort") if port.integer]
    if kind == "ClusterIP":
        for port in requested:
            review.forbidden(port, "in a Service of type ClusterIP", "remove it, or set type: NodePort")
    health = spec["healthCheckNodePort"]
    if health.integer and kind in _TYPES:
        if kind != "LoadBalancer" or spec["externalTrafficPolicy"].value in (None, "", "Cluster"):
            review.forbidden(health, "without type: LoadBalancer and externalTrafficPolicy: Local")
        elif same := [port for port in requested if port.value == health.value]:
            review.repeated(health, same[0], f"node port {health.value}")
        else:
            requested.append(health)
    for port in requested if kind in ("NodePort", "LoadBalancer") else ():
        if port.value not in _NODE_PORTS:
            hint = "use a port in that range or leave it out, unless --service-node-port-range is set on the API server"
            message = f"{port.dotted} must be from {_NODE_PORTS[0]} to {_NODE_PORTS[-1]}, not {port.value}"
            # The range is a flag of the server, and a dry run does not check it.
            review.findings.append(warning("invalid-value", port, message, hint))


def _cluster_ips(spec: Field, review: Review) -> None:
    primary, listed = spec["clusterIP"], spec["clusterIPs"].elements()
    if _type_of(spec) == "ExternalName" or not (listed or primary.text):
        return
    if not primary.text:
        review.missing(spec, "clusterIP", "repeat the first of clusterIPs there", when="when clusterIPs is set")
        return
    if listed and listed[0].value != primary.value:
        review.invalid(listed[0], f"must be the same as clusterIP, {primary.text}", "make the two agree")
        return
    addresses = [primary, *listed[1:]]
    if len(addresses) > 1 and "None" in spec["clusterIPs"].texts:
        review.invalid(spec["clusterIPs"], "cannot hold None beside another entry", "keep None or the addresses")
        return
    one_per_family(spec["clusterIPs"], review)
    for index, field in enumerate(addresses):
        _CLUSTER_IP(field, review)
        address, family = parse_ip(field.text or ""), spec["ipFamilies"][index].text
        if address and family in ("IPv4", "IPv6") and family != f"IPv{address.version}":
            review.invalid(field, f"must be an {family} address, as ipFamilies[{index}] says", "make the two agree")


def _two_families_need_policy(spec: Field, review: Review) -> None:
    policy = spec["ipFamilyPolicy"]
    default = "RequireDualStack" if _is_headless(spec) and not spec["selector"].mapping else "SingleStack"
    if (policy.text or default) != "SingleStack" or _type_of(spec) == "ExternalName":
        return
    if key := next((key for key in ("ipFamilies", "clusterIPs") if len(set(spec[key].texts)) == 2), None):
        hint = "set ipFamilyPolicy to PreferDualStack or RequireDualStack"
        review.forbidden(spec[key][1], "in a single-stack Service", hint)


def _affinity(spec: Field, review: Review) -> None:
    if spec["sessionAffinity"].text == "ClientIP":
        _AFFINITY(spec["sessionAffinityConfig"], review)


def _source_ranges(service: Field, review: Review) -> None:
    """The field, or else the annotation that it replaced."""
    spec, annotation = service["spec"], service.at("metadata.annotations")[_SOURCE_RANGES]
    ranges = [(item, item.text or "") for item in spec["loadBalancerSourceRanges"].elements()]
    if not ranges and annotation.text is not None:
        if _type_of(spec) != "LoadBalancer":
            review.forbidden(annotation, "without type: LoadBalancer")
        if annotation.text.strip():
            ranges = [(annotation, part) for part in annotation.text.split(",")]
    for field, value in ranges:
        if problem := cidr_problem(value.strip()):
            review.invalid(field, f"has {value[:80]!r}, which {problem}", "write it like 10.0.0.0/24")


def _former_load_balancer_limits(spec: Field, review: Review) -> None:
    ports = spec["ports"].elements() if _type_of(spec) == "LoadBalancer" else []
    when = f"on a LoadBalancer in Kubernetes {review.version}"
    for port in ports:
        if port["port"].integer == _KUBELET_PORT and not is_from(review, "1.33"):
            review.invalid(port["port"], f"cannot be the kubelet's port, {_KUBELET_PORT}, {when}", "use another port")
    if len({port["protocol"].text or "TCP" for port in ports}) > 1 and not is_from(review, "1.24"):
        review.invalid(spec["ports"], f"cannot mix protocols {when}", "use one Service for each protocol")


def _topology_annotations(service: Field, review: Review) -> None:
    annotations = service.at("metadata.annotations")
    mode, hints = annotations[_TOPOLOGY_MODE], annotations[_TOPOLOGY_HINTS]
    if _TOPOLOGY_MODE in annotations and _TOPOLOGY_HINTS in annotations and (mode.text or "") != (hints.text or ""):
        review.invalid(mode, f"must be the same as {_TOPOLOGY_HINTS}", f"remove {_TOPOLOGY_HINTS}, its older name")


_TARGET_PORT = every(number(1, 65535, zero_is_unset=True), text(port_name_problem, "use a port's number or name"))
_SPEC = fields(
    _fields_suit_type,
    _port_numbers_differ,
    _node_ports,
    _cluster_ips,
    since("1.23", _two_families_need_policy),
    _affinity,
    _former_load_balancer_limits,
    type=one_of(*_TYPES),
    ports=every(NUMBERED_PORTS, each(fields(targetPort=_TARGET_PORT), unique="name")),
    selector=LABELS,
    sessionAffinity=one_of("ClientIP", "None"),
    externalIPs=each_string(REACHABLE_IP),
    ipFamilies=every(each_string(one_of("IPv4", "IPv6", may_be_empty=False)), each(unique="")),
    ipFamilyPolicy=one_of("SingleStack", "PreferDualStack", "RequireDualStack", may_be_empty=False),
    loadBalancerClass=_QUALIFIED,
    externalTrafficPolicy=one_of(*_TRAFFIC_POLICIES),
    internalTrafficPolicy=since("1.22", one_of(*_TRAFFIC_POLICIES, may_be_empty=False)),
    trafficDistribution=since(
        "1.34",
        one_of("PreferClose", "PreferSameZone", "PreferSameNode", may_be_empty=False),
        before=since("1.31", one_of("PreferClose", may_be_empty=False)),
    ),
)

KINDS: dict[str, Rule] = {
    "Service": fields(needs("spec"), _source_ranges, since("1.27", _topology_annotations), spec=_SPEC)
}
