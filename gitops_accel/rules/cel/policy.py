"""The expressions of an admission policy, some of whose inputs are unknown offline.

An unknown input is left unbound. Reading it is an error, which `||` and `&&` absorb where the other side decides.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

from cel_expr_python import cel

from gitops_accel.rules.cel.evaluate import Unsupported, compiled, environment, first_line

# With why each may be unknown.
_INPUTS = {
    "object": "",
    "oldObject": "",
    "params": "",
    "request": "",
    "namespaceObject": "its Namespace is not among the inputs",
    "authorizer": "it asks the authorizer",
    "request.userInfo": "it depends on who applies it",
    "request.namespace": "it depends on a namespace that is not stated",
    "request.name": "it depends on a generated name",
    "request.options": "it depends on how it is applied",
}
_DECLARED = tuple((name, object) for name in _INPUTS)
_NULLABLE = "oldObject|params|namespaceObject"
_LITERAL = re.compile(
    r"""(//[^\n]*|\b[bB]?[rR](?:'''.*?'''|\"\"\".*?\"\"\"|'[^']*'|"[^"]*")"""
    r"""|'''(?:\\.|.)*?'''|\"\"\"(?:\\.|.)*?\"\"\"|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")""",
    re.DOTALL,
)
_VARIABLE = re.compile(r"(?<![\w.])variables\s*\.\s*(\w+)")
# The server's CEL finds no field in null, where ours fails.
_TEST_OF_NULLABLE = re.compile(rf"(?<![\w.])({_NULLABLE})(?=\s*\.\?)|(?<=has\()\s*({_NULLABLE})(?=\.\w+\s*\))")
_SCALAR = "(?:string|int64|double|bool)"
# Failures that the server's CEL has too, and their wording.
_FAILURES = (
    (r'Key not found in map : "?(.*?)"?', r"it reads \1, which is not set"),
    (r"Index error: index=(-?\d+) .*", r"it reads item \1 of a list that has none"),
    (
        rf"No matching overloads found : _?([-+*/<>=]+|quantity|int|size)_?\(({_SCALAR}(?:, {_SCALAR})?)\)",
        r"\1 does not take \2",
    ),
    (r"divide by zero|cannot convert string to \w+|not a quantity", r"\g<0>"),
)


class Failure(NamedTuple):
    """An error that the API server meets too."""

    reason: str


class Program(NamedTuple):
    # With the variables that it reads.
    text: str
    # The same without comments, and with the contents of its strings left out.
    code: str
    # Its names and strings.
    words: frozenset[str]


def code_of(expression: str) -> str:
    """Without comments and the contents of strings, and with every selection as a bare dot."""
    return re.sub(r"\s*\.\s*\??\s*", ".", _LITERAL.sub(lambda found: "" if found[0][0] == "/" else "''", expression))


def variables_read(expression: str) -> list[str]:
    return _VARIABLE.findall(code_of(expression))


@cache
def program_of(expression: str, variables: tuple[tuple[str, str], ...] = ()) -> Program:
    """`cel.bind` is lazy, as a policy's variables are."""
    text, wanted = _rewritten(expression), set(variables_read(expression))
    for name, definition in reversed(variables):
        if name in wanted:
            text = f"cel.bind(variables_{name}, dyn({_rewritten(definition)}\n), {text}\n)"
            wanted.update(variables_read(definition))
    strings = {
        literal.lstrip("bBrR").strip("'\"") for literal in _LITERAL.findall(text) if not literal.startswith("//")
    }
    code = code_of(text)
    return Program(text, code, frozenset(strings.union(re.findall(r"(?<=\.)\w+", code))))


def _rewritten(expression: str) -> str:
    def in_code(code: str) -> str:
        code = _TEST_OF_NULLABLE.sub(r"(\1\2 == null ? dyn({}) : \1\2)", code)
        code = re.sub(r"\bhas\(\s*variables\.\w+\s*\)", "true", code)
        return _VARIABLE.sub(r"variables_\1", code)

    return "".join(part if index % 2 else in_code(part) for index, part in enumerate(_LITERAL.split(expression)))


def runner(inputs: Mapping[str, Any]) -> Callable[[Program], Any]:
    """A function that gives a program's value or Failure, or raises Unsupported. What `inputs` lacks is unknown."""
    known = dict(inputs) | {f"request.{key}": value for key, value in inputs["request"].items()}
    activation = environment(_DECLARED).Activation(data={name: known[name] for name in _INPUTS if name in known})

    def run(program: Program) -> Any:
        if isinstance(expression := compiled(program.text, _DECLARED), str):
            raise Unsupported(expression)
        unknown = [why for name, why in _INPUTS.items() if name not in known and _reads(program, name)]
        # In these forms a part of the request is not read as an input of its own, and would pass for absent.
        if unknown and re.search(r"\brequest\s*(\.\?|\[)|has\(\s*request\.\w+\s*\)", program.text):
            raise Unsupported(unknown[0])
        try:
            result = expression.eval(activation)
            if result.type() != cel.Type.ERROR:
                return result.plain_value()
        except (RuntimeError, ValueError, TypeError, OverflowError) as problem:
            raise Unsupported(first_line(problem)) from problem
        if unknown:
            raise Unsupported(unknown[0])
        return _failure(
            first_line(result.value()), [name for name in known if known[name] is None and _reads(program, name)]
        )

    return run


@cache
def _reads(program: Program, name: str) -> bool:
    holder, _, part = name.partition(".")
    if holder not in program.code:
        return False
    if part and part in program.words and re.search(rf"(?<![\w.]){holder}\b(?!\.)", program.code):
        return True
    return re.search(rf"(?<![\w.]){re.escape(name)}\b", program.code) is not None


def _failure(reason: str, nulls: list[str]) -> Failure:
    for pattern, wording in _FAILURES:
        if match := re.fullmatch(pattern, reason):
            return Failure(match.expand(wording))
    if nulls and reason == "Applying SELECT to non-message type":
        return Failure(f"it reads a field of {nulls[0]}, which is null")
    raise Unsupported(reason)
