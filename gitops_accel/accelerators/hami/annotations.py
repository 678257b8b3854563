"""HAMi reads a few annotations of a pod, and silently ignores one that is misspelt or written elsewhere."""

from collections.abc import Iterator

from gitops_accel.accelerators.hami import FACTS, SHARES
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.objects import Workload
from gitops_accel.core.wording import closest, suggestion

_KNOWN: dict[str, list[str]] = FACTS["annotations"]
_RULE = "hami-annotation"
_SINGLE_VALUED = "hami.io/node-scheduler-policy"


def check_annotations(workload: Workload, elsewhere: list[Field]) -> Iterator[Finding]:
    own = workload.metadata["annotations"]
    for key, field in own.entries():
        if key in _KNOWN:
            yield from _values(key, field)
        elif key in SHARES:
            message = f"{key} is a resource, and means nothing as an annotation"
            yield warning(_RULE, field.key_span(), message, "move it to the container's resources.limits")
        elif meant := _meant(key):
            yield warning(_RULE, field.key_span(), f"HAMi does not read {key}", f"did you mean {meant}?")
    for block in elsewhere:
        for key, field in block.entries():
            if (meant := key if key in _KNOWN else _meant(key)) and meant not in own:
                message = f"HAMi reads {meant} only among a pod's annotations, not in {block.dotted}"
                yield warning(_RULE, field.key_span(), message, f"move it to {own.dotted}")


def _meant(key: str) -> str | None:
    domain, _, leaf = key.rpartition("/")
    if "hami" not in domain and "nvidia" not in domain:
        return None
    return closest(key, _KNOWN) or next((known for known in _KNOWN if known.endswith(f"/{leaf}")), None)


def _values(key: str, field: Field) -> Iterator[Finding]:
    if not _KNOWN[key] or not field.text:
        return
    words = [field.text] if key == _SINGLE_VALUED else [word.strip() for word in field.text.split(",")]
    if wrong := next((word for word in words if word not in _KNOWN[key]), None):
        yield warning(_RULE, field, f"{wrong!r} is not a value of {key}", suggestion(wrong, _KNOWN[key]))
