"""A spec as commented YAML, for a person to edit."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

from gitops_accel.source.parser import parse

Comments = Mapping[tuple[str, ...], str]


def spec_text(spec: dict[str, Any], header: Sequence[str], comments: Comments) -> str:
    """Each of `comments` goes above the key at its path."""
    return "".join(f"# {_one_line(line)}\n" for line in header) + _dump(_styled(spec, comments, ()))


def _dump(document: Any) -> str:
    yaml, text = YAML(), io.StringIO()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = 4096
    yaml.dump(document, text)
    return text.getvalue()


def _one_line(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def _styled(value: Any, comments: Comments, path: tuple[str, ...]) -> Any:
    if type(value) is dict:
        styled = CommentedMap()
        for key, item in value.items():
            styled[_string(key)] = _styled(item, comments, (*path, key))
            if comment := comments.get((*path, key)):
                styled.yaml_set_comment_before_after_key(key, before=comment, indent=2 * len(path))
        return styled
    if type(value) is list:
        return [_styled(item, {}, path) for item in value]
    return _string(value) if type(value) is str else value


def _string(text: str) -> str:
    """ruamel.yaml writes YAML 1.2, and would leave `on`, `y` and `0755` bare for Kubernetes to misread."""
    is_block = "\n" in text and text[0] not in " \n" and text.replace("\n", "").isprintable()
    styled = LiteralScalarString(text) if is_block else text
    is_faithful = parse(_dump({"key": styled})).documents == [{"key": text}]
    return styled if is_faithful and text != "<<" else DoubleQuotedScalarString(text)
