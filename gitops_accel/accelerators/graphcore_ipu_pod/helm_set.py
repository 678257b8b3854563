"""Finding the controller string in `helm --set` syntax, as Helm, a shell, Flux and Argo CD each read it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gitops_accel.accelerators.graphcore_ipu_pod.grammar import COMMA
from gitops_accel.accelerators.graphcore_ipu_pod.text import Text
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, error
from gitops_accel.core.objects import Assignment

KEY = "global.vipuControllers"
_FLAG = r"--set(?P<kind>-string|-literal)?"
_QUOTED = r"""'[^']*'|"(?:\\.|[^"\\])*"|\\."""
_SHELL_FLAG = rf"(?s)(?<![\w-]){_FLAG}(?:=|(?:\s|\\\n)+)(?P<word>(?:{_QUOTED}|[^\s'\"\\;&|()<>])+)"


class SetValue(NamedTuple):
    # What the author meant, with the escapes removed.
    text: Text
    findings: list[Finding]


def from_assignment(assignment: Assignment) -> SetValue:
    text = Text.of(assignment.value)
    # Flux strips one pair of quotes; they do not protect commas.
    if not assignment.escapes_commas and re.fullmatch(r"""'.*'|".*\"""", text.value):
        text = text.trimmed("'\"")
    return _unescape(text, "write \\, between controllers", assignment.escapes_commas)


def from_command(words: list[Field]) -> Iterator[SetValue]:
    """`words` is a container's command and arguments: each is one argument of Helm, or a script."""
    for index, field in enumerate(words):
        text = Text.of(field)
        if KEY not in text.value:
            continue
        if flag := re.match(f"{_FLAG}=", text.value):
            yield from _from_argument(text.cut(flag.end()), flag["kind"], "write \\, between controllers")
        elif index and (flag := re.fullmatch(_FLAG, words[index - 1].text or "")):
            yield from _from_argument(text, flag["kind"], "write \\, between controllers")
        else:
            for flag in re.finditer(_SHELL_FLAG, text.value):
                if not re.search(r"(?:^|\s)#", text.value[: flag.start()].rpartition("\n")[2]):
                    word = _unquote(text.cut(*flag.span("word")))
                    hint = "write \\, between controllers, inside quotes so that the shell keeps the backslash"
                    yield from _from_argument(word, flag["kind"], hint)


def _from_argument(argument: Text, kind: str | None, hint: str) -> Iterator[SetValue]:
    if key := re.search(rf"(?:^|(?<!\\),)(?:[\w-]+\.)?{re.escape(KEY)}=", argument.value):
        value = argument.cut(key.end())
        yield SetValue(value, []) if kind == "-literal" else _unescape(value, hint)


def _unquote(word: Text) -> Text:
    """What a POSIX shell passes on."""
    kept: list[int] = []
    quote, index = "", 0
    while index < len(word.value):
        char, following = word.value[index], word.value[index + 1 : index + 2]
        if char == "\\" and following and (not quote or (quote == '"' and following in '$`"\\\n')):
            index += 1
            kept += [index] if following != "\n" else []
        elif char in "'\"" and quote in ("", char):
            quote = "" if quote else char
        else:
            kept.append(index)
        index += 1
    return word.keep(kept)


def _unescape(value: Text, hint: str, escapes_commas: bool = False) -> SetValue:
    """Helm ends a value at a bare comma. Argo CD first escapes each comma that does not follow a backslash."""
    if value.value.startswith("{"):
        return SetValue(value, [])
    kept: list[int] = []
    findings: list[Finding] = []
    for token in re.finditer(r"(?s)\\?.", value.value):
        index = token.end() - 1
        if token[0] == "," and not (escapes_commas and value.value[index - 1 : index] != "\\"):
            # The end of the argument, or another key's assignment.
            if re.match(r"\s*$|[^:=,]+=|\$", value.value[index + 1 :]):
                break
            message = "Helm ends the value at this comma, and drops the controllers after it"
            findings = findings or [error(COMMA, value.cut(index, index + 1).span(), message, hint)]
        kept.append(index)
    return SetValue(value.keep(kept), findings)
