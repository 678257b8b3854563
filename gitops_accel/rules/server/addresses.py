"""IP addresses and ranges, read as the server reads them: leading zeros are allowed, and zones are not."""

import re
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from gitops_accel.core.field import Field
from gitops_accel.rules.server.table import Review, text

_LINK_LOCAL_MULTICAST = re.compile(r"224\.0\.0\.|ff.2:").match


def parse_ip(value: str) -> IPv4Address | IPv6Address | None:
    if not re.fullmatch("[0-9a-fA-F:.]+", value):
        return None
    try:
        address = ip_address(re.sub("(?<![^:.])0+(?=[^:.])", "", value))
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def parse_cidr(value: str) -> IPv4Network | IPv6Network | None:
    start, _, length = value.partition("/")
    address = parse_ip(start)
    if address is None or not re.fullmatch("[0-9]{1,18}", length):
        return None
    bits = int(length)
    if address.version == 4 and ":" in start:
        address, bits = (address, bits - 96) if bits >= 96 else (IPv6Address(f"::ffff:{address}"), bits)
    return ip_network((address, bits), strict=False) if bits <= address.max_prefixlen else None


def ip_problem(value: str) -> str | None:
    return "must be an IP address" if parse_ip(value) is None else None


def cidr_problem(value: str) -> str | None:
    return "must be an address range with a prefix length" if parse_cidr(value) is None else None


def reachable_ip_problem(value: str) -> str | None:
    address = parse_ip(value)
    if address is None:
        return ip_problem(value)
    if address.is_unspecified or address.is_loopback:
        return "must not be a loopback address, or all zeros"
    return "must not be link-local" if address.is_link_local or _LINK_LOCAL_MULTICAST(address.exploded) else None


def one_per_family(field: Field, review: Review) -> None:
    """A dual-stack list of addresses or ranges."""
    seen = set()
    for item in field.elements():
        if address := parse_ip((item.text or "").partition("/")[0]):
            if address.version in seen:
                review.invalid(item, f"is a second IPv{address.version} entry", "keep one for IPv4 and one for IPv6")
            seen.add(address.version)


CIDR = text(cidr_problem, "write it like 10.0.0.0/24, or 10.0.0.1/32 for one address", may_be_empty=False)
REACHABLE_IP = text(reachable_ip_problem, "use an address that other nodes can reach", may_be_empty=False)
