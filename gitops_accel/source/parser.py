"""YAML or JSON text into plain values, document by document. Positions are left to `positions.py`."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from yaml import MarkedYAMLError, YAMLError
from yaml._yaml import CParser
from yaml.events import StreamEndEvent

from gitops_accel.source import limits
from gitops_accel.source.events import (
    SPLIT,
    TOO_DEEP,
    TOO_FAULTY,
    TOO_LONG,
    TOO_WIDE,
    Budget,
    Problem,
    Refusal,
    read_document,
)
from gitops_accel.source.limits import MOST_CHARACTERS, MOST_DEPTH, MOST_ENTRIES, MOST_FAULTS, too_many
from gitops_accel.source.pieces import Piece, pieces, starts_as_json

_MOST_ESCAPED_QUOTES = 200
_BAD_SEPARATOR = re.compile(r"---[ \t]*[^\s#]")


class Parsed(NamedTuple):
    # The documents that could be read, and the piece of text of each.
    documents: list[Any]
    pieces: list[Piece]
    # Each repeated key, at its second use.
    repeated_keys: list[Problem]
    # What made a document unreadable, and its piece.
    failures: list[tuple[Problem, Piece]]
    # What kubectl refuses or drops in documents that could be read.
    objections: list[Problem]

    @property
    def failure(self) -> Problem | None:
        return self.failures[0][0] if self.failures else None

    @property
    def is_past_limit(self) -> bool:
        return bool(self.failures) and self.failures[-1][0].is_limit


def parse(text: str, is_string: bool = False) -> Parsed:
    """Nothing is kept of a text that is past a limit. `is_string` is for YAML that a value of other YAML holds."""
    most_aliased = limits.aliased_values_in_string(text) if is_string else limits.MOST_ALIASED_VALUES
    budget = Budget(limits.size_for(text).values, most_aliased)
    if len(text) > budget.most_values and (excess := _plain_excess(text, budget)):
        return _refused(_past_limit(excess, 0))
    parsed = Parsed([], [], [], [], [])
    for number, piece in enumerate(pieces(text)):
        if number >= limits.MOST_DOCUMENTS:
            return _refused(_past_limit(too_many("the file holds more documents", number), piece.start))
        if problem := (_read_yaml if piece.decoded is None else _read_json)(piece, parsed, budget):
            if problem.is_limit:
                return _refused(problem)
            parsed.failures.append((problem, piece))
        if len(parsed.failures) + len(parsed.repeated_keys) + len(parsed.objections) > MOST_FAULTS:
            return _refused(_past_limit(TOO_FAULTY, piece.start))
    return parsed


def _past_limit(message: str, offset: int) -> Problem:
    return Problem(message, offset, SPLIT, is_limit=True)


def _refused(problem: Problem) -> Parsed:
    return Parsed([], [], [], [(problem, Piece(0, ""))], [])


def _plain_excess(text: str, budget: Budget) -> str | None:
    """What counting characters shows, before any memory is spent."""
    if max(map(text.count, "\n\r\x85\u2028\u2029")) > budget.most_values:
        return too_many("the file has more lines", budget.most_values)
    if starts_as_json(text) and sum(map(text.count, ",[{")) > budget.most_values:
        return budget.too_many_values
    return None


def _read_json(piece: Piece, parsed: Parsed, budget: Budget) -> Problem | None:
    level = [piece.decoded]
    for _ in range(MOST_DEPTH):
        if max(map(len, level)) > MOST_ENTRIES:
            return _past_limit(TOO_WIDE, piece.start)
        if len(piece.text) > MOST_CHARACTERS and any(
            type(item) is str and len(item) > MOST_CHARACTERS for item in _members(level)
        ):
            return _past_limit(TOO_LONG, piece.start)
        budget.values += sum(map(len, level)) + sum(len(holder) for holder in level if type(holder) is dict)
        if not (level := [item for item in _members(level) if type(item) is dict or type(item) is list]):
            break
    else:
        return _past_limit(TOO_DEEP, piece.start)
    if budget.values > budget.most_values:
        return _past_limit(budget.too_many_values, piece.start)
    if piece.repeats_a_key:
        problem = _read_yaml(piece, Parsed([], [], parsed.repeated_keys, [], []), Budget(budget.most_values, 0))
        if problem and problem.is_limit:
            return problem
    parsed.documents.append(piece.decoded)
    parsed.pieces.append(piece)
    return None


def _members(holders: list[Any]) -> Iterator[Any]:
    return (item for holder in holders for item in (holder.values() if type(holder) is dict else holder))


def _read_yaml(piece: Piece, parsed: Parsed, budget: Budget, retries: int = _MOST_ESCAPED_QUOTES) -> Problem | None:
    parser, text = CParser(piece.text), piece.text
    repeated: list[Problem] = []
    objections: list[Problem] = []
    try:
        documents = read_document(parser, piece, budget, repeated, objections)
    except Refusal as refusal:
        offset = piece.offset(refusal.mark.line, refusal.mark.column)
        return Problem(refusal.message, offset, refusal.remedy, refusal.is_limit)
    except MarkedYAMLError as broken:
        offset = _offset_of(broken, piece)
        at = offset - piece.start
        if "nesting depth" in str(broken.problem):
            # Some builds of libyaml look ahead, and meet a limit of their own first.
            return _past_limit(TOO_DEEP, offset)
        if retries and text.startswith("\\'", at) and "escape" in str(broken.problem):
            # Go's reader knows this escape, and libyaml does not. Each try costs a copy of the text.
            budget.values += len(text) // 100
            return _read_yaml(piece._replace(text=text[:at] + text[at + 1 :]), parsed, budget, retries - 1)
        return Problem(", ".join(filter(None, (broken.problem, broken.context))), offset)
    except YAMLError as broken:
        before = text.encode()[: getattr(broken, "position", 0)].decode(errors="ignore")
        return Problem("found a control character", piece.start + len(before))
    if documents:
        parsed.documents.extend(documents)
        parsed.pieces.append(piece)
        parsed.repeated_keys.extend(repeated)
        parsed.objections.extend((*objections, *_objections(piece, parser, len(parsed.pieces) == 1)))
    return None


def _offset_of(broken: MarkedYAMLError, piece: Piece) -> int:
    mark = broken.problem_mark
    offset = piece.offset(mark.line, mark.column) if mark else piece.start
    return min(offset, piece.start + len(piece.text.rstrip()))


def _objections(piece: Piece, parser: Any, is_first: bool) -> list[Problem]:
    """`parser` stands at the end of the piece's first document."""
    found, text = [], piece.text
    if is_first and text.startswith("%"):
        found.append(Problem("kubectl cannot read a file that starts with a directive", piece.start, "remove the line"))
    if _BAD_SEPARATOR.match(text) or "\n---" in text:
        for line in re.finditer(f"(?m)^{_BAD_SEPARATOR.pattern}", text):
            message = "kubectl allows only a comment after ---"
            found.append(Problem(message, piece.start + line.start(), "put --- on a line of its own"))
    try:
        event = parser.get_event()
        rest = None if type(event) is StreamEndEvent else piece.offset(event.start_mark.line, event.start_mark.column)
    except YAMLError as broken:
        rest = _offset_of(broken, piece) if isinstance(broken, MarkedYAMLError) else piece.start
    if "\\/" in text:
        # Go's reader lacks this escape. libyaml finds one in double quotes once it is an escape that it lacks too.
        try:
            CParser(text[: rest and rest - piece.start].replace("\\/", "\\q")).raw_parse()
        except MarkedYAMLError as broken:
            if text.startswith("\\/", (offset := _offset_of(broken, piece)) - piece.start):
                found.append(Problem("kubectl does not know the escape \\/ in YAML", offset, "write / alone"))
        except YAMLError:
            pass
    if rest is not None:
        message = "the document has ended, and kubectl drops what follows without a word"
        remedy = "start each document with a --- line, or mend the indentation above"
        found.append(Problem(message, rest, "save the file with LF or CRLF line ends" if "\r---" in text else remedy))
    return found
