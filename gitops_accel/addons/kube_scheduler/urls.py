"""An extender's `urlPrefix`, split into parts that keep their place in the text."""

import re
from typing import NamedTuple

from gitops_accel.core.field import Field, Span

_PARTS = r"(?s)(?:(?P<scheme>[^:/]*)://)?(?:[^/@]*@)?(?P<host>\[[^\]/]*\]|[^:/?#]*)(?::(?P<port>[^/?#]*))?(?P<path>.*)"


class Url(NamedTuple):
    field: Field
    parts: re.Match[str]

    @classmethod
    def of(cls, extender: Field) -> "Url | None":
        """None where there is no URL, or where another tool has yet to fill it in."""
        field = extender["urlPrefix"]
        text = field.text or ""
        parts = re.fullmatch(_PARTS, text) if text and "$" not in text and "{{" not in text else None
        return cls(field, parts) if parts else None

    def __str__(self) -> str:
        return self.parts[0]

    def part(self, name: str) -> str:
        return self.parts[name] or ""

    def span(self, name: str) -> Span:
        return self.field.slice_span(*self.parts.span(name)) if self.parts[name] else self.field.span()

    @property
    def port(self) -> int:
        """Of a URL that has no `problem`."""
        return int(self.part("port") or (443 if self.part("scheme").lower() == "https" else 80))

    def problem(self) -> tuple[str, str, str] | None:
        """The part that keeps a request from being sent, what is wrong with it, and what to do."""
        scheme, host, port, path = map(self.part, ("scheme", "host", "port", "path"))
        if scheme.lower() not in ("http", "https"):
            found = f"has the scheme {scheme!r}" if scheme else "has no scheme"
            return "scheme", found, "start it with http:// or https://"
        if not re.fullmatch(r"[-\w.]+|\[[0-9A-Fa-f.]*:[0-9A-Fa-f:.]*(%.+)?\]", host):
            placeholder = re.search(r"[\[<{]", host)
            found = f"still has the placeholder {host}" if placeholder else f"has the malformed host {host!r}"
            return (
                "host",
                found if host else "has no host",
                "write the address at which the scheduler reaches the extender",
            )
        if port and not (re.fullmatch(r"[0-9]{1,5}", port) and 0 < int(port) < 65536):
            return "port", f"has the port {port!r}", "use a number from 1 to 65535"
        if re.search(r"[?#\s]", path):
            return (
                "path",
                "has a query, a fragment or white space",
                "end it with a plain path: the verb is appended to it",
            )
        return None
