"""Expressions that the API server cannot compile. It has types, functions and macros that are not here."""

import re
from collections.abc import Mapping
from typing import Literal

from cel_expr_python import cel

from gitops_accel.cluster.version import Version
from gitops_accel.core.wording import closest
from gitops_accel.rules.cel.evaluate import compiled
from gitops_accel.rules.cel.library import FUNCTION_NAMES
from gitops_accel.rules.cel.policy import code_of, variables_read

Result = Literal["a boolean", "a string"]
_RESULTS = {"a boolean": (cel.Type.BOOL, "compare it, as in `== true`"), "a string": (cel.Type.STRING, "use string()")}
# The last version whose functions are all named here.
_SURVEYED = Version(1, 34)
_STANDARD = """all exists exists_one existsOne filter map has size contains startsWith endsWith matches lowerAscii
upperAscii split join replace trim substring charAt format orValue hasValue value optMap optFlatMap distinct flatten
transformList transformMap transformMapEntry sortBy bind string int double"""
_SERVER_ONLY = "validate named unwrap unwrapOpt reason error fieldSelector labelSelector escapeKey includes"
_FUNCTIONS = FUNCTION_NAMES.union(_STANDARD.split(), _SERVER_ONLY.split())
_MIXED = r"found no matching overload for '_([-+=!<>]+)_' applied to '\((string, (?:int|bool)|(?:int|bool), string)\)'"


def compile_problem(
    expression: str,
    untyped: tuple[str, ...],
    typed: tuple[str, ...],
    variables: Mapping[str, str],
    result: Result | None,
    version: Version,
) -> str | None:
    """None where a refusal is not certain. The server has types for the fields of the `typed` inputs."""
    code = code_of(expression)
    for name in variables_read(expression) if "variables" in typed and not re.search(r"\bvariables\s*,", code) else ():
        if name not in variables:
            return f"reads variables.{name}, which is not defined before it"
    program = compiled(expression, (*((name, object) for name in untyped), *((name, Mapping) for name in typed)))
    if isinstance(program, str):
        return _certain(program, code, version)
    if result is None or program.return_type() == _RESULTS[result][0]:
        return None
    if program.return_type() != cel.Type.DYN:
        return f"must give {result}"
    if alias := re.fullmatch(r"\s*variables\.(\w+)\s*", code):
        code = code_of(variables.get(alias[1], code))
        if not re.fullmatch(r"\s*[\w.]+\.\w+\s*", code):
            return None
    may_be_known = re.search("|".join((r"\(", *typed)), code)
    return None if may_be_known else f"has no known type and must be {result}: {_RESULTS[result][1]}"


def _certain(problem: str, code: str, version: Version) -> str | None:
    if problem.startswith("Syntax error"):
        return f"is not CEL: {problem.removeprefix('Syntax error: ')}"
    if mixed := re.fullmatch(_MIXED, problem):
        return f"uses {mixed[1]} on {mixed[2].replace(',', ' and')}"
    if not (undeclared := re.fullmatch(r"undeclared reference to '(\w+)[\w.]*'", problem)):
        return None
    name = undeclared[1]
    # A library's prefix, a macro's own variable or a type's name may be the server's.
    if not re.search(rf"\b{name}\s*(,|(\.\s*\w+\s*)?\()|,\s*{name}\b|\btype\s*\(|\w\s*\{{", code):
        return f"reads {name}, which is not one of its variables"
    if name not in _FUNCTIONS and re.search(rf"\b{name}\s*\(", code):
        meant = closest(name, _FUNCTIONS)
        if meant or version <= _SURVEYED:
            return f"calls {name}, which is not a function" + (f" (did you mean {meant}?)" if meant else "")
    return None
