"""Text from users' files, made harmless for where it is shown."""

import json
import re

# GitHub's runner obeys ##[command] anywhere in a line and ::command at its start; Azure's obeys ##vso[command].
_HASHES = r"##(?=(?:vso)?\[)"
_LOG_COMMAND = rf"{_HASHES}|^\s*(?=::[A-Za-z])"


def visible(text: str) -> str:
    """One line, without control characters or lone surrogates."""
    return text if text.isprintable() else "".join(char if char.isprintable() else "\ufffd" for char in text)


def printable(text: str) -> str:
    """One line that drives neither a terminal nor the CI runner that reads the log."""
    text = visible(text)
    return re.sub(_LOG_COMMAND, r"\g<0>\\", text) if "##" in text or "::" in text else text


def printable_lines(text: str) -> str:
    return "\n".join("\t".join(map(printable, line.split("\t"))) for line in text.split("\n"))


def without_log_commands(document: str, hash_sign: str) -> str:
    """`hash_sign` is the document's own escape for #, so its reader gets the same text."""
    return re.sub(_HASHES, lambda _: f"#{hash_sign}", document) if "##" in document else document


def json_text(data: object) -> str:
    return without_log_commands(json.dumps(data, indent=2), r"\u0023") + "\n"


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
