"""The syntax of Kubernetes names. Each `*_problem` function says what is wrong with a text, or None."""

import re
from functools import lru_cache

_DNS_LABEL = r"[a-z0-9](?:[-a-z0-9]*[a-z0-9])?"
_is_dns_label = re.compile(_DNS_LABEL).fullmatch
_is_dns_subdomain = re.compile(rf"{_DNS_LABEL}(?:\.{_DNS_LABEL})*").fullmatch
_is_name_part = re.compile(r"[A-Za-z0-9](?:[-A-Za-z0-9_.]*[A-Za-z0-9])?").fullmatch
_ENDS = "and start and end with a letter or digit"


def _too_long(text: str, most: int) -> str | None:
    return f"must be at most {most} characters, not {len(text)}" if len(text) > most else None


@lru_cache(maxsize=4096)
def dns_label_problem(text: str) -> str | None:
    if not _is_dns_label(text):
        return f"must hold only lower-case letters, digits and '-', {_ENDS}"
    return _too_long(text, 63)


def dns_subdomain_problem(text: str) -> str | None:
    if not _is_dns_subdomain(text):
        return f"must hold only lower-case letters, digits, '-' and '.', {_ENDS}"
    return _too_long(text, 253)


@lru_cache(maxsize=4096)
def label_value_problem(text: str) -> str | None:
    if text and not _is_name_part(text):
        return f"must hold only letters, digits, '-', '_' and '.', {_ENDS}"
    return _too_long(text, 63)


@lru_cache(maxsize=4096)
def qualified_name_problem(text: str) -> str | None:
    """The syntax of label keys, taint keys and resource names: `name` or `dns.prefix/name`."""
    prefix, slash, name = text.rpartition("/")
    if "/" in prefix:
        return "must have at most one '/'"
    if slash and (problem := dns_subdomain_problem(prefix)):
        return f"has a prefix that {problem}"
    problem = label_value_problem(name) if name else "must not be empty"
    return f"has a part after '/' that {problem}" if problem and slash else problem


def is_extended_resource(name: str) -> bool:
    """Whether Kubernetes treats `name` as a device to count: whole units, never overcommitted."""
    return "/" in name and "kubernetes.io/" not in name and not name.startswith("requests.")
