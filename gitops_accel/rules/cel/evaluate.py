"""Compiling one expression, and running it on plain values."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from cel_expr_python import cel
from cel_expr_python.ext import ext_bindings, ext_lists, ext_optional, ext_strings

from gitops_accel.rules.cel.library import declarations

_Declared = tuple[tuple[str, type], ...]
# The library takes times only as whole variables, and not inside a map or a list.
_TYPES: dict[type, cel.Type] = {timedelta: cel.Type.DURATION, datetime: cel.Type.TIMESTAMP, Mapping: cel.Type.MAP}


class Unsupported(Exception):
    """The expression cannot be run here, which says nothing of what the API server would make of it."""


class MissingKey(Exception):
    """The expression read a key that its input lacks. On the API server it fails too."""


def evaluate(expression: str, variables: Mapping[str, Any]) -> Any:
    declared: _Declared = tuple((name, type(value)) for name, value in variables.items())
    program = compiled(expression, declared)
    if isinstance(program, str):
        raise Unsupported(program)
    try:
        result = program.eval(data=dict(variables))
        if result.type() != cel.Type.ERROR:
            return result.plain_value()
    except (RuntimeError, ValueError, TypeError, OverflowError) as problem:
        raise Unsupported(first_line(problem)) from problem
    reason = first_line(result.value())
    if "Key not found in map" in reason:
        raise MissingKey(reason.rpartition(" : ")[2].strip('"'))
    if "Non-CEL value type" in reason:
        raise Unsupported("it reads a duration or a time inside another value")
    raise Unsupported(reason)


@cache
def compiled(expression: str, declared: _Declared) -> cel.Expression | str:
    """The program, or why there is none."""
    try:
        return environment(declared).compile(expression)
    except (RuntimeError, ValueError, TypeError) as problem:
        return first_line(problem)


@cache
def environment(declared: _Declared) -> cel.Env:
    extensions = [
        ext_bindings.ExtBindings(),
        ext_lists.ExtLists(),
        ext_optional.ExtOptional(),
        ext_strings.ExtStrings(),
        cel.CelExtension("kubernetes", declarations()),
    ]
    variables = {name: _TYPES.get(kind, cel.Type.DYN) for name, kind in declared}
    config = cel.NewEnvConfigFromYaml("extensions: [{name: two-var-comprehensions}]")
    return cel.NewEnv(config=config, variables=variables, extensions=extensions)


def first_line(problem: object) -> str:
    return re.sub(r"^[A-Z_]+: (ERROR: \S+ )?| \(in container ''\)", "", str(problem).partition("\n")[0])
