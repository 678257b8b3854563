"""Endpoints and EndpointSlice."""

from gitops_accel.cluster.names import dns_label_problem, dns_subdomain_problem
from gitops_accel.core.field import Field
from gitops_accel.rules.server.addresses import REACHABLE_IP, parse_ip, reachable_ip_problem
from gitops_accel.rules.server.common import DNS_LABEL, DNS_SUBDOMAIN, GIVEN_SUBDOMAIN, LABEL_VALUE
from gitops_accel.rules.server.services import NUMBERED_PORTS, PORT_FIELDS
from gitops_accel.rules.server.table import (
    Problem,
    Review,
    Rule,
    at_most,
    each,
    each_string,
    each_struct,
    every,
    fields,
    is_set,
    needs,
    one_of,
    since,
    text,
)

_ADDRESSES = each(fields(ip=REACHABLE_IP, hostname=DNS_LABEL, nodeName=GIVEN_SUBDOMAIN))


def _has_addresses(subset: Field, review: Review) -> None:
    if not (is_set(subset["addresses"]) or is_set(subset["notReadyAddresses"])):
        review.missing(subset, "addresses or notReadyAddresses")


def _ip_of_version(version: int) -> Problem:
    def problem(value: str) -> str | None:
        address = parse_ip(value)
        return reachable_ip_problem(value) if address and address.version == version else f"must be IPv{version}"

    return problem


def _domain_problem(value: str) -> str | None:
    name = value.removesuffix(".")
    if "." not in name:
        return "must be a domain name with a dot"
    return dns_subdomain_problem(name) or next(filter(None, map(dns_label_problem, name.split("."))), None)


_ADDRESS_PROBLEMS = {"IPv4": _ip_of_version(4), "IPv6": _ip_of_version(6), "FQDN": _domain_problem}


def _addresses_suit_type(endpoint_slice: Field, review: Review) -> None:
    if problem := _ADDRESS_PROBLEMS.get(endpoint_slice["addressType"].text or ""):
        rule = text(problem, "use an address of the addressType that other nodes can reach", may_be_empty=False)
        for addresses in endpoint_slice.find("endpoints[].addresses"):
            each_string(rule)(addresses, review)


def _one_unnamed_port(ports: Field, review: Review) -> None:
    for port in [port for port in ports.elements() if not is_set(port["name"])][1:]:
        review.missing(port, "name", when="when another port has none")


_SLICE_ENDPOINT = fields(
    needs("addresses"),
    addresses=at_most(100),
    hostname=text(dns_label_problem, "use a name such as my-name", may_be_empty=False),
    nodeName=GIVEN_SUBDOMAIN,
    hints=fields(
        forZones=since("1.24", every(at_most(8), each(fields(name=LABEL_VALUE), unique="name"))),
        forNodes=since("1.34", every(at_most(8), each(fields(needs("name"), name=DNS_SUBDOMAIN), unique="name"))),
    ),
)
_SLICE_PORT = fields(**PORT_FIELDS | {"protocol": one_of("TCP", "UDP", "SCTP", may_be_empty=False)})

KINDS: dict[str, Rule] = {
    "Endpoints": fields(
        subsets=each_struct(
            fields(_has_addresses, addresses=_ADDRESSES, notReadyAddresses=_ADDRESSES, ports=NUMBERED_PORTS)
        )
    ),
    "EndpointSlice": fields(
        needs("addressType"),
        _addresses_suit_type,
        addressType=one_of(*_ADDRESS_PROBLEMS),
        endpoints=every(at_most(1000), each_struct(_SLICE_ENDPOINT)),
        ports=every(_one_unnamed_port, each(_SLICE_PORT, unique="name")),
    ),
}
