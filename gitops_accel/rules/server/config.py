"""ConfigMaps and Secrets. No message holds a value."""

import binascii
import json
from collections.abc import Iterable
from typing import NoReturn

from gitops_accel.core.field import Field
from gitops_accel.rules.server.common import config_key_problem
from gitops_accel.rules.server.table import Review, Rule, entries, fields, is_set

_MOST_BYTES = 1024 * 1024
_ACCOUNT_ANNOTATION = "kubernetes.io/service-account.name"
_REGISTRY_KEYS = {"kubernetes.io/dockercfg": ".dockercfg", "kubernetes.io/dockerconfigjson": ".dockerconfigjson"}
_KEYS = entries(config_key_problem)


def _content(entry: Field, encoded: bool) -> bytes:
    try:
        if encoded and type(entry.value) is list:
            return bytes(byte or 0 for byte in entry.value)
        written = (entry.text or "").encode(errors="replace")
        return binascii.a2b_base64(written) if encoded else written
    except (TypeError, ValueError):
        return b""


def _check_size(contents: Iterable[tuple[Field, bytes]], review: Review) -> None:
    sizes = [(len(content), entry) for entry, content in contents]
    if (total := sum(size for size, _ in sizes)) > _MOST_BYTES:
        _, largest = max(sizes, key=lambda pair: pair[0])
        problem = f"is the largest of values that hold {total} bytes, above the limit of {_MOST_BYTES}"
        review.invalid_key(largest, problem, "split the object, or keep large files on a volume")


def _config_map(root: Field, review: Review) -> None:
    plain, binary = root["data"], root["binaryData"]
    for key, entry in binary.entries():
        if key in plain:
            review.repeated(entry, plain[key], f"key {key}")
    contents = ((entry, _content(entry, part is binary)) for part in (plain, binary) for _, entry in part.entries())
    _check_size(contents, review)


def _refuse(constant: str) -> NoReturn:
    raise ValueError(constant)


def _is_json_object(content: bytes) -> bool:
    """As Go decodes into a map: null will do, and NaN will not."""
    try:
        value = json.loads(content.decode(errors="replace"), parse_constant=_refuse, parse_int=float)
    except ValueError:
        return False
    except RecursionError:
        return True
    return value is None or type(value) is dict


def _secret(root: Field, review: Review) -> None:
    # A key in stringData replaces the same key in data.
    values = {
        key: (entry, _content(entry, encoded=part == "data"))
        for part in ("data", "stringData")
        for key, entry in root[part].entries()
    }
    _check_size(values.values(), review)
    secret_type = root["type"].text or ""
    holder = next((root[part] for part in ("stringData", "data") if root[part].present), root)

    def lacks(key: str) -> None:
        hint = f"add {key} under data or stringData, or use the type Opaque"
        review.missing(holder, key, hint, f"for the type {secret_type}")

    if secret_type == "kubernetes.io/service-account-token":
        if not is_set(root.at("metadata.annotations")[_ACCOUNT_ANNOTATION]):
            hint = "name the ServiceAccount in that annotation"
            review.missing(
                root["metadata"], f"the annotation {_ACCOUNT_ANNOTATION}", hint, f"for the type {secret_type}"
            )
    elif secret_type == "kubernetes.io/basic-auth":
        if not values.keys() & {"username", "password"}:
            lacks("username or password")
    elif secret_type == "kubernetes.io/tls":
        if absent := [key for key in ("tls.crt", "tls.key") if key not in values]:
            lacks(" and ".join(absent))
    elif secret_type == "kubernetes.io/ssh-auth":
        if "ssh-privatekey" not in values:
            lacks("ssh-privatekey")
        elif not values["ssh-privatekey"][1]:
            review.invalid(values["ssh-privatekey"][0], "is empty", "put the private key there")
    elif key := _REGISTRY_KEYS.get(secret_type):
        if key not in values:
            lacks(key)
        elif not _is_json_object(values[key][1]):
            hint = "write the registry's JSON, encoded with base64 once under data or as it is under stringData"
            review.invalid(values[key][0], "does not hold a JSON object", hint)


KINDS: dict[str, Rule] = {
    "ConfigMap": fields(_config_map, data=_KEYS, binaryData=_KEYS),
    "Secret": fields(_secret, data=_KEYS, stringData=_KEYS),
}
