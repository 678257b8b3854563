"""A pod's ports, host names and DNS."""

import re

from gitops_accel.cluster.names import dns_subdomain_problem
from gitops_accel.core.field import Field
from gitops_accel.rules.server.addresses import ip_problem
from gitops_accel.rules.server.common import DNS_LABEL, GIVEN_SUBDOMAIN, PORT, PROTOCOL, port_name_problem
from gitops_accel.rules.server.pod_parts import in_containers, is_pod
from gitops_accel.rules.server.table import (
    Review,
    at_most,
    each,
    each_struct,
    each_text,
    fields,
    is_from,
    is_set,
    needs,
    number,
    one_of,
    since,
    text,
)

_SEARCH_LABEL = "_?[a-z0-9](?:[-_a-z0-9]*[a-z0-9])?"


def _host_ports(spec: Field, review: Review) -> None:
    on_host = spec["hostNetwork"].value is True
    if not on_host and "hostPort" not in str(in_containers(spec, "ports")):
        return
    defaults = on_host and (is_pod(review) or not is_from(review, "1.28"))
    ports = spec.find("containers[].ports[]")
    for port in ports if on_host else ():
        inner, outer = port["containerPort"].integer, port["hostPort"]
        if inner and outer.integer and outer.integer != inner:
            problem = f"is {outer.value}, but with hostNetwork it must equal containerPort, {inner}"
            review.invalid(outer, problem, "remove hostPort")
    # Init containers run one at a time.
    for together in (ports, *(container["ports"].elements() for container in spec["initContainers"].elements())):
        taken: dict[tuple[str, str, int], Field] = {}
        for port in together:
            field = port["containerPort" if defaults and not port["hostPort"].value else "hostPort"]
            if field.integer:
                address = (port["protocol"].text or "TCP", port["hostIP"].text or "", field.integer)
                if (first := taken.setdefault(address, field)) is not field:
                    review.repeated(field, first, f"host port {field.integer}")


def _own_dns(spec: Field, review: Review) -> None:
    config = spec["dnsConfig"]
    if spec["dnsPolicy"].value == "None" and not is_set(config["nameservers"]):
        parent, key = (config, "nameservers") if config.present else (spec, "dnsConfig")
        review.missing(parent, key, "list a server in dnsConfig.nameservers", "with dnsPolicy None")


def _dns_limits(config: Field, review: Review) -> None:
    most_searches, most_characters = (32, 2048) if is_from(review, "1.26") else (6, 256)
    at_most(3)(config["nameservers"], review)
    at_most(most_searches)(config["searches"], review)
    if (length := len(" ".join(config["searches"].texts))) > most_characters:
        problem = f"must hold at most {most_characters} characters in all, not {length}"
        review.invalid(config["searches"], problem, "remove some")


def _search_problem(domain: str) -> str | None:
    name = domain.removesuffix(".")
    fits = domain == "." or (len(name) <= 253 and re.fullmatch(rf"{_SEARCH_LABEL}(?:\.{_SEARCH_LABEL})*", name))
    return None if fits else "must be a domain name in lower case"


def _hostname_override(spec: Field, review: Review) -> None:
    override = spec["hostnameOverride"]
    if override.text is not None:
        GIVEN_SUBDOMAIN(override, review)
        if len(override.value) > 64:
            review.invalid(override, "must be at most 64 characters", "shorten it")
        for key in ("hostNetwork", "setHostnameAsFQDN"):
            if spec[key].value is True:
                review.forbidden(override, f"together with {key}")


PORTS = each(
    fields(
        name=text(port_name_problem, "use a name such as http"),
        containerPort=PORT,
        hostPort=number(1, 65535, zero_is_unset=True),
        protocol=PROTOCOL,
    ),
    unique="name",
)
NETWORK = fields(
    _host_ports,
    _own_dns,
    since("1.35", _hostname_override),
    hostname=DNS_LABEL,
    subdomain=DNS_LABEL,
    hostAliases=each_struct(fields(needs("ip"), ip=text(ip_problem), hostnames=each_text(dns_subdomain_problem))),
    dnsPolicy=one_of("ClusterFirst", "ClusterFirstWithHostNet", "Default", "None"),
    dnsConfig=fields(
        _dns_limits,
        nameservers=each_text(ip_problem),
        searches=since(
            "1.33",
            each_text(_search_problem),
            before=each_text(lambda domain: dns_subdomain_problem(domain.removesuffix("."))),
        ),
        options=each_struct(fields(needs("name"))),
    ),
)
