"""The functions that Kubernetes adds to CEL. Quantities, URLs, addresses and versions are maps with one telling key."""

import re
from collections.abc import Callable
from fractions import Fraction
from ipaddress import ip_address, ip_network
from itertools import pairwise
from typing import Any
from urllib.parse import parse_qs, quote, urlsplit

from cel_expr_python import cel

from gitops_accel.cluster.quantity import parse_quantity
from gitops_accel.rules.patterns import compile_pattern, is_request_uri

BOOL, INT, DOUBLE, STRING = cel.Type.BOOL, cel.Type.INT, cel.Type.DOUBLE, cel.Type.STRING
LIST, MAP, DYN = cel.Type.LIST, cel.Type.MAP, cel.Type.DYN
Boxed = dict[str, str]


_NUMBER = "(0|[1-9][0-9]*)"
_PRERELEASE = "(?:0|[1-9][0-9]*|[0-9]*[-A-Za-z][-0-9A-Za-z]*)"
_SEMVER = (
    rf"{_NUMBER}\.{_NUMBER}\.{_NUMBER}(?:-({_PRERELEASE}(?:\.{_PRERELEASE})*))?(?:\+[-0-9A-Za-z]+(?:\.[-0-9A-Za-z]+)*)?"
)


def _quantity(amount: Any) -> Boxed:
    if amount is None:
        raise ValueError("not a quantity")
    return {"quantity": str(Fraction(amount))}


def _amount(value: Boxed | int) -> Fraction:
    return Fraction(value if isinstance(value, int) else value["quantity"])


def _sign(amount: Fraction) -> int:
    return (amount > 0) - (amount < 0)


def _semver(text: str) -> Boxed:
    if not re.fullmatch(_SEMVER, text):
        raise ValueError("not a semantic version")
    return {"semver": text.partition("+")[0]}


def _rank(value: Boxed) -> Any:
    """What orders quantities, or versions."""
    if "semver" not in value:
        return _amount(value)
    release, _, early = value["semver"].partition("-")
    parts = [(0, int(part), "") if part.isdigit() else (1, 0, part) for part in early.split(".")]
    return *map(int, release.split(".")), not early, parts


def _order(left: Boxed, right: Boxed) -> int:
    return int(_rank(left) > _rank(right)) - int(_rank(left) < _rank(right))


def _is_global_unicast(value: Boxed) -> bool:
    address = ip_address(value["ip"])
    is_special = address.is_unspecified or address.is_loopback or address.is_multicast or address.is_link_local
    return not is_special and value["ip"] != "255.255.255.255"


def _is_link_local_multicast(value: Boxed) -> bool:
    packed = ip_address(value["ip"]).packed
    return packed[:3] == bytes((224, 0, 0)) if len(packed) == 4 else packed[0] == 0xFF and packed[1] & 0x0F == 2


def _hostname(url: Boxed) -> str:
    return re.sub(r":[0-9]*$", "", urlsplit(url["url"]).netloc.rpartition("@")[2]).strip("[]")


def _whole(value: Boxed) -> int:
    return int(value["quantity"])


def _url(text: str) -> Boxed:
    if not is_request_uri(text):
        raise ValueError("not a URL")
    return {"url": text}


def _ip(text: str) -> Boxed:
    address = ip_address(text)
    if "%" in text or getattr(address, "ipv4_mapped", None):
        raise ValueError("a zone or a mapped address")
    return {"ip": str(address)}


def _cidr(text: str) -> Boxed:
    address, bits = text.split("/")
    if str(ip_network(text, strict=False).prefixlen) != bits:
        raise ValueError("not a prefix length")
    return {"cidr": f"{_ip(address)['ip']}/{bits}"}


def _network(value: Boxed | str) -> Any:
    return ip_network(value if isinstance(value, str) else value.get("cidr") or value["ip"], strict=False)


def _contains(outer: Boxed, inner: Boxed | str) -> bool:
    return _network(outer).version == _network(inner).version and bool(_network(inner).subnet_of(_network(outer)))


def _succeeds(convert: Callable[[Any], object]) -> Callable[[Any], bool]:
    def test(value: Any) -> bool:
        try:
            convert(value)
        except ValueError:
            return False
        return True

    return test


def _find_all(text: str, pattern: str, most: int = -1) -> list[str]:
    found = [match.group() for match in compile_pattern(pattern).finditer(text)]
    return found if most < 0 else found[:most]


def _last_index(items: list[Any], item: Any) -> int:
    return max((index for index, other in enumerate(items) if other == item), default=-1)


def _unanswered(*_: object) -> None:
    raise ValueError("it asks the authorizer")


_AUTHORIZER_STEPS = ("path", "group", "resource", "subresource", "namespace", "name", "check")
# Name, parameters, result and code. A name that starts with a dot is called on its first parameter.
_FUNCTIONS: list[tuple[str, list[cel.Type], cel.Type, Callable[..., Any]]] = [
    (".isSorted", [LIST], BOOL, lambda items: all(left <= right for left, right in pairwise(items))),
    (".sum", [LIST], DYN, lambda items: sum(items[1:], items[0]) if items else 0),
    (".min", [LIST], DYN, min),
    (".max", [LIST], DYN, max),
    (".indexOf", [LIST, DYN], INT, lambda items, item: items.index(item) if item in items else -1),
    (".lastIndexOf", [LIST, DYN], INT, _last_index),
    ("sets.contains", [LIST, LIST], BOOL, lambda left, right: all(item in left for item in right)),
    ("sets.intersects", [LIST, LIST], BOOL, lambda left, right: any(item in left for item in right)),
    ("sets.equivalent", [LIST, LIST], BOOL, lambda one, two: all(x in one and x in two for x in one + two)),
    (".find", [STRING, STRING], STRING, lambda text, pattern: "".join(_find_all(text, pattern, 1))),
    (".findAll", [STRING, STRING], LIST, _find_all),
    (".findAll", [STRING, STRING, INT], LIST, _find_all),
    ("quantity", [STRING], MAP, lambda text: _quantity(parse_quantity(text))),
    ("isQuantity", [STRING], BOOL, lambda text: text == text.strip() and parse_quantity(text) is not None),
    ("sign", [MAP], INT, lambda value: _sign(_amount(value))),
    (".sign", [MAP], INT, lambda value: _sign(_amount(value))),
    (".isInteger", [MAP], BOOL, _succeeds(_whole)),
    (".asInteger", [MAP], INT, _whole),
    (".asApproximateFloat", [MAP], DOUBLE, lambda value: float(_amount(value))),
    (".add", [MAP, DYN], MAP, lambda left, right: _quantity(_amount(left) + _amount(right))),
    (".sub", [MAP, DYN], MAP, lambda left, right: _quantity(_amount(left) - _amount(right))),
    (".isLessThan", [MAP, MAP], BOOL, lambda left, right: _order(left, right) < 0),
    (".isGreaterThan", [MAP, MAP], BOOL, lambda left, right: _order(left, right) > 0),
    (".compareTo", [MAP, MAP], INT, _order),
    ("semver", [STRING], MAP, _semver),
    ("isSemver", [STRING], BOOL, _succeeds(_semver)),
    (".major", [MAP], INT, lambda version: _rank(version)[0]),
    (".minor", [MAP], INT, lambda version: _rank(version)[1]),
    (".patch", [MAP], INT, lambda version: _rank(version)[2]),
    ("url", [STRING], MAP, _url),
    ("isURL", [STRING], BOOL, is_request_uri),
    (".getScheme", [MAP], STRING, lambda url: urlsplit(url["url"]).scheme),
    (".getHost", [MAP], STRING, lambda url: urlsplit(url["url"]).netloc.rpartition("@")[2]),
    (".getHostname", [MAP], STRING, _hostname),
    (".getEscapedPath", [MAP], STRING, lambda url: quote(urlsplit(url["url"]).path, safe="/%!$&'()*+,;=:@[]")),
    (".getPort", [MAP], STRING, lambda url: str(urlsplit(url["url"]).port or "")),
    (".getQuery", [MAP], MAP, lambda url: parse_qs(urlsplit(url["url"]).query, keep_blank_values=True)),
    ("ip", [STRING], MAP, _ip),
    ("isIP", [STRING], BOOL, _succeeds(_ip)),
    (".family", [MAP], INT, lambda address: ip_address(address["ip"]).version),
    (".isLoopback", [MAP], BOOL, lambda address: ip_address(address["ip"]).is_loopback),
    (".isUnspecified", [MAP], BOOL, lambda address: ip_address(address["ip"]).is_unspecified),
    (".isGlobalUnicast", [MAP], BOOL, _is_global_unicast),
    (".isLinkLocalUnicast", [MAP], BOOL, lambda address: ip_address(address["ip"]).is_link_local),
    (".isLinkLocalMulticast", [MAP], BOOL, _is_link_local_multicast),
    ("ip.isCanonical", [STRING], BOOL, lambda text: _ip(text)["ip"] == text),
    (".ip", [MAP], MAP, lambda network: {"ip": network["cidr"].partition("/")[0]}),
    ("cidr", [STRING], MAP, _cidr),
    ("isCIDR", [STRING], BOOL, _succeeds(_cidr)),
    (".prefixLength", [MAP], INT, lambda network: _network(network).prefixlen),
    (".masked", [MAP], MAP, lambda network: {"cidr": str(_network(network))}),
    (".containsIP", [MAP, DYN], BOOL, _contains),
    (".containsCIDR", [MAP, DYN], BOOL, _contains),
    # The authorizer is never bound, so its functions only hand on the error of reading it.
    *((f".{name}", [DYN, STRING], DYN, _unanswered) for name in _AUTHORIZER_STEPS),
    (".serviceAccount", [DYN, STRING, STRING], DYN, _unanswered),
    (".allowed", [DYN], BOOL, _unanswered),
    (".errored", [DYN], BOOL, _unanswered),
]
FUNCTION_NAMES = frozenset(name.rpartition(".")[2] for name, *_ in _FUNCTIONS)


def _plain(value: Any) -> Any:
    if isinstance(value, cel.Value):
        return value.plain_value()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list) else value


def _on_plain_values(code: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments: code(*map(_plain, arguments))


def declarations() -> list[cel.FunctionDecl]:
    overloads: dict[str, list[cel.Overload]] = {}
    for number, (name, parameters, result, code) in enumerate(_FUNCTIONS):
        overload = cel.Overload(f"kubernetes_{number}", result, parameters, name[0] == ".", _on_plain_values(code))
        overloads.setdefault(name.removeprefix("."), []).append(overload)
    return [cel.FunctionDecl(name, variants) for name, variants in overloads.items()]
