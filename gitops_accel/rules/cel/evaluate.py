"""Running one expression on plain values."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from cel_expr_python import cel
from cel_expr_python.ext import ext_bindings, ext_lists, ext_optional, ext_strings

from gitops_accel.rules.cel.library import declarations

_Declared = tuple[tuple[str, type], ...]
# The library takes these only as whole variables, and not inside a map or a list.
_TIME_TYPES = {timedelta: cel.Type.DURATION, datetime: cel.Type.TIMESTAMP}


class Unsupported(Exception):
    """The expression cannot be run here, which says nothing of what the API server would make of it."""


class MissingKey(Exception):
    """The expression read a key that its input lacks. On the API server it fails too."""


def evaluate(expression: str, variables: Mapping[str, Any]) -> Any:
    declared: _Declared = tuple((name, type(value)) for name, value in variables.items())
    program = _compile(expression, declared)
    if isinstance(program, str):
        raise Unsupported(program)
    try:
        result = program.eval(data=dict(variables))
        if result.type() != cel.Type.ERROR:
            return result.plain_value()
    except (RuntimeError, ValueError, TypeError, OverflowError) as problem:
        raise Unsupported(_first_line(problem)) from problem
    reason = _first_line(result.value())
    if "Key not found in map" in reason:
        raise MissingKey(reason.rpartition(" : ")[2].strip('"'))
    if "Non-CEL value type" in reason:
        raise Unsupported("it reads a duration or a time inside another value")
    raise Unsupported(reason)


@cache
def _compile(expression: str, declared: _Declared) -> cel.Expression | str:
    """The program, or why there is none."""
    try:
        return _environment(declared).compile(expression)
    except (RuntimeError, ValueError, TypeError) as problem:
        return _first_line(problem)


@cache
def _environment(declared: _Declared) -> cel.Env:
    extensions = [
        ext_bindings.ExtBindings(),
        ext_lists.ExtLists(),
        ext_optional.ExtOptional(),
        ext_strings.ExtStrings(),
        cel.CelExtension("kubernetes", declarations()),
    ]
    variables = {name: _TIME_TYPES.get(kind, cel.Type.DYN) for name, kind in declared}
    return cel.NewEnv(variables=variables, extensions=extensions)


def _first_line(problem: object) -> str:
    return re.sub(r"^[A-Z_]+: (ERROR: \S+ )?| \(in container ''\)", "", str(problem).partition("\n")[0])
