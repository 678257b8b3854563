"""A spec as commented YAML, for a person to edit."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from textwrap import indent
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

from gitops_accel.source.parser import parse

Comments = Mapping[tuple[str, ...], str]
Options = Mapping[tuple[str, ...], Sequence[str]]


def spec_text(spec: dict[str, Any], header: Sequence[str], comments: Comments, options: Options | None = None) -> str:
    """Each of `comments` goes above the key at its path, and `options` end the map at theirs, commented out."""
    return _remarks(header) + _block(spec, (), comments, options or {})


def yaml_text(document: Any) -> str:
    return _dump(_styled(document))


def _remarks(lines: Iterable[str]) -> str:
    return "".join(f"# {_one_line(line)}\n" for line in lines)


def _block(mapping: dict[str, Any], path: tuple[str, ...], comments: Comments, options: Options) -> str:
    """A map that holds only options is commented out as a whole."""
    text = ""
    for key, value in mapping.items():
        at = (*path, key)
        text += "\n" if not path and type(value) is dict else ""
        text += _remarks([comments[at]] if at in comments else [])
        has_remarks = at in options or any(other[:-1][: len(at)] == at for other in (*comments, *options))
        if type(value) is not dict or not has_remarks:
            text += yaml_text({key: value})
        elif _is_empty(value) and at[:1] in {other[:1] for other in options}:
            inner = re.sub("(?m)^# ", "", _block(value, at, {}, options))
            text += _remarks((yaml_text({key: None}) + indent(inner, "  ")).splitlines())
        else:
            text += yaml_text({key: None}) + indent(_block(value, at, comments, options), "  ")
    return text + _remarks(options.get(path, ()))


def _is_empty(value: Any) -> bool:
    return type(value) is dict and all(map(_is_empty, value.values()))


@cache
def _writer() -> YAML:
    yaml = YAML()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = 4096
    return yaml


def _dump(document: Any) -> str:
    text = io.StringIO()
    _writer().dump(document, text)
    return text.getvalue()


def _one_line(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def _styled(value: Any) -> Any:
    if type(value) is dict:
        return CommentedMap((_string(key), _styled(item)) for key, item in value.items())
    if type(value) is list:
        return [_styled(item) for item in value]
    return _string(value) if type(value) is str else value


@lru_cache(maxsize=1024)
def _string(text: str) -> str:
    """ruamel.yaml writes YAML 1.2, and would leave `on`, `y` and `0755` bare for Kubernetes to misread."""
    is_block = "\n" in text and text[0] not in " \n" and text.replace("\n", "").isprintable()
    # A block is indented as text, and blank lines at its end would bring an end-of-document marker.
    is_block = is_block and not re.search(r"\n +(\n|\Z)|\n\n\Z", text)
    styled = LiteralScalarString(text) if is_block else text
    is_faithful = (is_block or text.isprintable()) and parse(_dump({"key": styled})).documents == [{"key": text}]
    return styled if is_faithful and text != "<<" else DoubleQuotedScalarString(text)
