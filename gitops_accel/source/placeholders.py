"""Values that something fills in before the server sees them, and the findings that they cause."""

import re
from typing import Any

from gitops_accel.core.finding import Finding
from gitops_accel.source.document import Source

# No form reads on past another opening of its kind, so a text full of openings is passed over once.
_ACTION = r"\{\{(?:(?!\{\{).){1,200}?\}\}"
_FORMS = (
    r"\$(?<!\$\$)(?:\{[A-Za-z_](?:(?!\$\{)[^}\n]){0,200}+\}"
    rf"|{_ACTION}|\([A-Za-z_][\w.-]*\)|[A-Z_][A-Z0-9_]*(?![a-z]))"
    r"|<[A-Za-z][\w .:/|-]{0,80}>|<%(?:(?!<%).){1,200}?%>"
    rf"|{_ACTION}"
)
PLACEHOLDER = re.compile(_FORMS)
_VALUE = re.compile(rf"{_FORMS}|^ENC\[AES256_GCM,.*\]$|^\$[a-z]\w+$")
_BARE_WORD = re.compile(r"[A-Z][A-Z0-9_]{2,}")
_COMMANDS = frozenset({"command", "args"})
# Text for some other program, in which `$HOME` or `<b>` is no placeholder.
FREE_TEXT = _COMMANDS | {"data", "stringData", "annotations", "description", "script", "source", "openAPIV3Schema"}
# Rules that compare a value with others, and name those.
_COMPARES = re.compile("reference|selector|unlike|match|conflict|invalid-value")


def is_in(text: str) -> bool:
    """Looking for one character is far quicker than trying the pattern at each."""
    return ("$" in text or "<" in text or "{" in text) and PLACEHOLDER.search(text) is not None


def holds_placeholder(value: Any) -> bool:
    """Whether a value has one anywhere outside free text. Kubernetes itself expands `$(NAME)` in `env`."""
    if type(value) is str:
        return is_in(value)
    if type(value) is list:
        return any(map(holds_placeholder, value))
    for key, item in value.items() if type(value) is dict else ():
        is_free = key in FREE_TEXT or (key == "value" and type(item) is str and "$(" in item)
        if not is_free and (is_in(key) or holds_placeholder(item)):
            return True
    return False


def is_placeholder(value: Any) -> bool:
    """Whether a value could be of any type once it is filled in."""
    if type(value) is not str:
        return False
    rest, count = _VALUE.subn("", value)
    return count > 0 and re.fullmatch(r"[\d. ]*", rest) is not None


def _is_never_a_name(text: str) -> bool:
    """Whether the fixed part has a capital or an underscore, with no sign of a syntax that could hide it."""
    fixed = _VALUE.sub("", re.sub(r"\$\w+", "", text))
    is_conditional = re.search(r"\bend", text) is not None
    return not is_conditional and re.fullmatch(r"[-.a-z0-9]*[A-Z_][-.\w]*", fixed) is not None


def caused_by_placeholder(item: Finding, source: Source) -> bool:
    if item.rule in ("yaml-syntax", "repeated-key", "flux-unset-variable") or not (
        located := source.field_at(item.span.start)
    ):
        return False
    field, is_key = located
    # The rule itself passes over the forms that a tool fills in.
    if item.rule == "extender-url" and "still has the placeholder" in item.message:
        return False
    written = source.read_text[item.span.start : item.span.end]
    if is_key and PLACEHOLDER.search(written):
        return True
    # A missing field is reported at some key of its parent, whose value has no part in it.
    if item.rule == "unknown-field" or (item.rule == "missing-field" and is_key):
        return False
    if item.rule == "wrong-type" or _COMMANDS.intersection(field.path[-2:]):
        return is_placeholder(field.value)
    if "resource-name" in item.rule and is_key:
        return False
    if field.text and _VALUE.search(field.text if "\n" not in field.text else written):
        return not (", but must hold only lower-case" in item.message and _is_never_a_name(field.text))
    if not _COMPARES.search(item.rule):
        return False
    if "selector" in item.rule + item.message and field.text is None and holds_placeholder(field.value):
        return True
    while field.parent is not None:
        field = field.parent
    words = f"{item.message} {item.hint}".replace(f"{field['kind'].text} {field.at('metadata.name').text}", "")
    return any(found[0] in source.read_text for found in PLACEHOLDER.finditer(words))


def softened(item: Finding, source: Source) -> Finding:
    """A word such as `DISK_SIZE` where a number belongs is likely there for `sed`, so it is only a warning."""
    wants_number = "a quantity" in item.message or (item.rule == "wrong-type" and "number" in item.message)
    if not wants_number or not (located := source.field_at(item.span.start)):
        return item
    word, key = located[0].text or "", str(located[0].key).upper()
    if not _BARE_WORD.fullmatch(word) or not ("_" in word or word in key):
        return item
    return item._replace(severity="warning", hint=f"if {word} is a placeholder, fill it in before this is applied")
