"""Code that crashes fails the run, and the rest goes on."""

import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from gitops_accel.core.field import Field, Span
from gitops_accel.core.finding import Finding, InputError, error

if TYPE_CHECKING:
    from gitops_accel.core.check import Context

CRASH_RULE = "internal-error"
Answer = TypeVar("Answer")
_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep


def crashed(function: Callable[..., Any], at: Field | Span, crash: Exception) -> Finding:
    """The exception's own text is left out, because it may quote a Secret."""
    place, trace = "", crash.__traceback__
    while trace:
        if (path := trace.tb_frame.f_code.co_filename).startswith(_PACKAGE):
            place = f" at {path.removeprefix(_PACKAGE)}:{trace.tb_lineno}"
        trace = trace.tb_next
    function = getattr(function, "func", function)
    message = f"the check {function.__module__}.{function.__name__} crashed: {type(crash).__name__}{place}"
    return error(CRASH_RULE, at, message, "this is a bug in gitops-accel: please report it with this input")


def answers(
    hooks: Iterable[Callable[..., Iterable[Answer]]], at: Field | Span, context: "Context", *arguments: Any
) -> list[Answer]:
    """What the hooks give, each up to a crash. That goes to `context.crashes`."""
    given: list[Answer] = []
    for hook in hooks:
        try:
            given.extend(hook(*arguments))
        except Exception as crash:
            context.crashes.append(crashed(hook, at, crash))
    return given


def surviving(job: Callable[[], Answer], path: str, instead: Callable[[list[Finding]], Answer]) -> Answer:
    """The result of one cluster's job, or what `instead` makes of its crash, which is laid at the file `path`."""
    try:
        return job()
    except InputError:
        raise
    except Exception as crash:
        return instead([crashed(job, Span(path), crash)])


def without_repeats(findings: Iterable[Finding]) -> list[Finding]:
    """A check that crashes alike on many objects is reported at the first."""
    seen: dict[str, Finding] = {}
    return [item for item in findings if item.rule != CRASH_RULE or seen.setdefault(item.message, item) is item]
