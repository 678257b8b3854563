"""The string formats that the API server checks. It ignores any other."""

import re
from collections.abc import Callable

from gitops_accel.rules.patterns import is_request_uri, matches
from gitops_accel.rules.server.common import byte_length
from gitops_accel.rules.server.durations import duration_seconds

_BYTE = r"\s*(?:0|[1-9]\d?|1\d\d|2[0-4]\d|25[0-5])\s*"
_CLOCK = r"(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:.\d+)?(?:z|[+-]\d\d:\d\d)"
_UNITS = r"(?:ns|us|µs|μs|ms|s|m|h|hr|d|w|wk)(?![a-zµ])|nano|micro|milli|sec|min|hour|day|week"
_CARDS = r"4\d{12}(?:\d{3})?|5[1-5]\d{14}|6(?:011|5\d\d)\d{12}|3[47]\d{13}|3(?:0[0-5]|[68]\d)\d{11}|(?:2131|1800|35\d{3})\d{11}"  # noqa: E501


def _like(pattern: str) -> Callable[[str], bool]:
    return lambda text: re.fullmatch(pattern, text, re.ASCII | re.IGNORECASE) is not None


def _uuid(version: str = "[0-9a-f]", variant: str = "[0-9a-f]") -> Callable[[str], bool]:
    digit = "[0-9a-f]"
    return _like(f"{digit}{{8}}-?{digit}{{4}}-?{version}{digit}{{3}}-?{variant}{digit}{{3}}-?{digit}{{12}}")


def _is_date(text: str) -> bool:
    from datetime import date

    if not _like(r"\d{4}-\d\d-\d\d")(text):
        return False
    year, month, day = map(int, text.split("-"))
    try:
        date(year or 400, month, day)
    except ValueError:
        return False
    return True


def _is_date_time(text: str) -> bool:
    day, *rest = text.lower().split("t")
    return bool(rest) and _is_date(day) and _like(_CLOCK)(rest[0])


def _is_address(text: str) -> bool:
    from ipaddress import ip_address

    try:
        ip_address(text)
    except ValueError:
        return False
    return "%" not in text


def _is_sloppy_address(text: str) -> bool:
    """Leading zeros are forgiven."""
    return _is_address(re.sub(r"(?<![0-9a-fA-F])0+(?=[0-9a-fA-F])", "", text))


def _is_cidr(text: str) -> bool:
    address, _, bits = text.partition("/")
    return _is_sloppy_address(address) and _like(r"0*\d{1,3}")(bits) and int(bits) <= (128 if ":" in address else 32)


def _is_hostname(text: str) -> bool:
    edge, inner = r"[a-zA-Z0-9\p{S}\p{L}]", r"[a-zA-Z0-9\p{S}\p{L}-]"
    pattern = rf"^(?:{edge}-?{edge}*|(?:{edge}(?:{inner}*{edge})?\.)+\p{{L}}{{2,}})$"
    short = byte_length(text) <= 255 and all(byte_length(part) <= 63 for part in text.split("."))
    return short and bool(matches(pattern, text))


def _is_isbn(text: str, *lengths: int) -> bool:
    digits = re.sub(r"[\s-]", "", text)
    if len(digits) not in lengths or not re.fullmatch("[0-9]{9}[0-9X]|[0-9]{13}", digits):
        return False
    values = [10 if digit == "X" else int(digit) for digit in digits]
    if len(values) == 10:
        return sum(place * value for place, value in enumerate(values, 1)) % 11 == 0
    return (sum(values[::2]) + 3 * sum(values[1::2])) % 10 == 0


def _is_card_number(text: str) -> bool:
    digits = re.sub("[^0-9]", "", text)
    total = sum(sum(divmod(int(digit) << place % 2, 10)) for place, digit in enumerate(reversed(digits)))
    return _like(_CARDS)(digits) and total % 10 == 0


def _is_duration(text: str) -> bool:
    return duration_seconds(text) is not None or bool(re.search(rf"[0-9]\s*(?:{_UNITS})", text.lower()))


_UUID = "123e4567-e89b-{}2d3-a456-426614174000"
# By name less its dashes: the test, and an example.
_FORMATS: dict[str, tuple[Callable[[str], bool], str]] = {
    "bsonobjectid": (_like("[0-9a-f]{24}"), "507f1f77bcf86cd799439011"),
    "uri": (is_request_uri, "https://example.com/path"),
    "email": (_like(r".*[^\s@.]@[^\s@.]\S*(?:\s*\(.*\))?\s*"), "name@example.com"),
    "hostname": (_is_hostname, "host.example.com"),
    "ipv4": (lambda text: "." in text and _is_sloppy_address(text), "192.0.2.1"),
    "ipv6": (lambda text: ":" in text and _is_address(text), "2001:db8::1"),
    "cidr": (_is_cidr, "192.0.2.0/24"),
    "mac": (
        _like(
            r"[0-9a-f]{2}(?=([-:]))(?:\1[0-9a-f]{2}){5}(?:(?:\1[0-9a-f]{2}){2}|(?:\1[0-9a-f]{2}){14})?"
            r"|[0-9a-f]{4}(?:(?:\.[0-9a-f]{4}){2,3}|(?:\.[0-9a-f]{4}){9})"
        ),
        "00:00:5e:00:53:01",
    ),
    "uuid": (_uuid(), _UUID.format(1)),
    "uuid3": (_uuid("3"), _UUID.format(3)),
    "uuid4": (_uuid("4", "[89ab]"), _UUID.format(4)),
    "uuid5": (_uuid("5", "[89ab]"), _UUID.format(5)),
    "isbn": (lambda text: _is_isbn(text, 10, 13), "978-0-306-40615-7"),
    "isbn10": (lambda text: _is_isbn(text, 10), "0-306-40615-2"),
    "isbn13": (lambda text: _is_isbn(text, 13), "978-0-306-40615-7"),
    "creditcard": (_is_card_number, "4111 1111 1111 1111"),
    "ssn": (_like(r"\d{3}[- ]\d\d[- ]\d{4}"), "123-45-6789"),
    "hexcolor": (_like("#?(?:[0-9a-f]{3}){1,2}"), "#ff8800"),
    "rgbcolor": (_like(rf"rgb\({_BYTE},{_BYTE},{_BYTE}\)"), "rgb(255,136,0)"),
    "byte": (_like("(?:[a-z0-9+/]{4})*(?:[a-z0-9+/]{2}==|[a-z0-9+/]{3}=|[a-z0-9+/]{4})"), "aGVsbG8="),
    "password": (lambda text: True, ""),
    "date": (_is_date, "2025-01-31"),
    "datetime": (_is_date_time, "2025-01-31T12:00:00Z"),
    "duration": (_is_duration, "1h30m"),
}


def is_known(format_name: str) -> bool:
    return format_name.replace("-", "") in _FORMATS


def example_if_unlike(format_name: str, text: str) -> str | None:
    """An example of the format, if `text` does not have it."""
    if not is_known(format_name):
        return None
    is_valid, example = _FORMATS[format_name.replace("-", "")]
    return None if is_valid(text) else example
