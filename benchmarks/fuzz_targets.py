"""What must hold of each of our parsers, for any text."""

import json
import re
import shlex
from collections.abc import Callable
from fractions import Fraction
from math import ceil, isclose
from typing import NamedTuple

from gitops_accel.accelerators.graphcore_ipu_pod.grammar import read_controllers
from gitops_accel.accelerators.graphcore_ipu_pod.helm_set import KEY, from_command
from gitops_accel.accelerators.graphcore_ipu_pod.text import Text
from gitops_accel.accelerators.intel_gpu.versions import Semantic
from gitops_accel.accelerators.openxpu.slices import slice_problems
from gitops_accel.cluster.quantity import format_quantity, parse_quantity
from gitops_accel.cluster.version import Version
from gitops_accel.rules.server.durations import duration_seconds
from gitops_accel.rules.server.schedule import schedule_problem
from gitops_accel.source.document import Source, read_embedded
from gitops_accel.source.parser import parse
from gitops_accel.source.templating import as_template, certain_documents
from gitops_accel.source.writer import dump
from gitops_accel.spec.suppressions import from_comments


def held(text):
    """A field that holds `text`, in a real file."""
    return Source("f.yaml", dump({"a": text})).documents[0]["a"]


def quantity(text):
    amount = parse_quantity(text)
    if amount is None:
        return
    if re.fullmatch(r"[0-9]+\.?[0-9]*(e-?[0-9]{1,2})?", text):
        assert amount == Fraction(ceil(Fraction(text) * 10**9), 10**9), "differs from exact arithmetic"
    for resource in ("cpu", "memory") if abs(amount) < 2**63 else ():
        assert parse_quantity(format_quantity(amount, resource)) == amount, "does not read back as it is printed"


def controllers(text):
    reading = read_controllers(Text.of(held(text)))
    assert reading.controllers or reading.findings or re.search(r"[$`]|\{\{", text), "neither read nor refused"
    assert all(item.span.start <= item.span.end for item in reading.findings)
    if reading.controllers:
        written = ",".join(map(str, reading.controllers))
        again = read_controllers(Text.of(held(written)))
        assert (",".join(map(str, again.controllers)), again.findings) == (written, [])


def shares(text):
    problems = list(slice_problems(text))
    assert all(0 <= item.start < item.end <= max(len(text), 1) for item in problems), "points outside the text"
    one = r"([0-9]+|GPU-[-0-9a-fA-F]{36}):([0-9]+-)?0*(100|[1-9][0-9]?)%"
    assert problems or re.fullmatch(f"{one}(,{one})*", text), "accepts what the grammar does not"


def helm_set(text):
    for value in from_command([held(text)]):
        assert all(text[at] == letter for letter, at in zip(value.text.value, value.text.offsets, strict=False))
        value.text.span()
    if text and not text.startswith("{"):
        escaped = re.sub(r"[\\,]", r"\\\g<0>", text)
        [value] = from_command([held(f"helm install a b --set {shlex.quote(f'{KEY}={escaped}')}")])
        assert (value.text.value, value.findings) == (text, []), "what was escaped and quoted does not come back"


def cron(text):
    if schedule_problem(text) is None and not text.lstrip().startswith(("@", "TZ=", "CRON_TZ=")):
        assert len(text.split()) == 5
        assert schedule_problem(f"TZ=UTC {text}") is None
        assert schedule_problem(f"{text} *") is not None


def duration(text):
    seconds = duration_seconds(text)
    if seconds is not None and text[0] not in "+-" and text != "0":
        assert duration_seconds(f"-{text}") == -seconds
        twice = duration_seconds(text * 2)
        assert isclose(twice, 2 * seconds, abs_tol=1e-9) if twice is not None else seconds > 2**62 / 1.1e9


def version(text):
    if line := Version.parse(text):
        assert Version.parse(str(line)) == line
    if (full := Semantic.parse(text)) and line:
        assert (full.major, full.minor) == line


def suppression(text):
    for item in from_comments(Source("f.yaml", text)):
        assert text[item.at.start] == "#"
        assert 0 <= item.stretch[0] <= item.stretch[1] <= len(text)
        assert item.fault or (item.rules and item.reason)


def _fields(field):
    yield field
    for child in (*field.elements(), *(child for _, child in field.entries())):
        yield from _fields(child)


def reader(text):
    source = Source("f.yaml", text)
    spans = [item.span for item in (*source.findings(), *map(source.syntax_error, source.parsed.objections))]
    for document in source.documents:
        for field, _ in zip(_fields(document), range(200), strict=False):
            spans += field.span(), field.key_span()
            source.field_at(spans[-1].start)
            if field.text:
                spans += field.slice_span(0, 1), field.slice_span(len(field.text) - 1, len(field.text))
                spans += (item.span for item in read_embedded(field).findings())
                if re.fullmatch("[a-z]+", field.text) and not re.search(r"[!\\]", text) and not source.findings():
                    assert field.origin.spelling(field.path) == field.text, "a value is located at another"
    for span in spans:
        assert 0 <= span.start <= len(text)
        assert span.line == len(re.findall("\r\n?|\n", text[: span.start])) + 1 or text[span.start - 1] == "\r"
    if template := as_template(source):
        certain_documents(template)
    values = source.parsed.documents
    if not (source.broken or source.parsed.objections) and not re.search("[\r\x85\u2028\u2029]", text):
        assert repr(parse(text.replace("\n", "\r\n")).documents) == repr(values), "CRLF changes a value"
        for value in values:
            assert repr(parse(dump(value)).documents) == repr([value]), "does not read back as it is written"
            if isinstance(value, dict):
                assert repr(parse(json.dumps(value)).documents) == repr([value]), "its JSON reads differently"


class Target(NamedTuple):
    check: Callable[[str], None]
    examples: tuple[str, ...]


TARGETS = {
    "quantity": Target(quantity, ("1.5Gi", "100m", "-1e-9", "12E3", "+.5Ki", "1e999999999")),
    "controllers": Target(controllers, ("a:8090:k=v,10.0.0.1:1:x.io/k=v", "http://a:1:k=v\\,[::1]:2:${A}")),
    "shares": Target(shares, ("0:4096-50%,1:100%", "GPU-01234567-89ab-cdef-0123-456789abcdef:1-1%")),
    "helm-set": Target(
        helm_set, (f"helm --set '{KEY}=a:1:k=v\\,b:1:k=w' # c", f'x --set-literal="a.{KEY}=a,b=c"', f"--set={KEY}=a,b")
    ),
    "cron": Target(cron, ("*/5 1-3 ? jan,feb mon-fri", "TZ=Europe/Paris @every 1h30m", "@daily")),
    "duration": Target(duration, ("1h30m", "-1.5s", ".5us2ns", "2562047h")),
    "version": Target(version, ("v1.30.4-eks-a737599", "1.34", "0.32.1+b")),
    "suppression": Target(
        suppression,
        (
            "a: 'b' # gitops-accel: ignore a-b, c -- why\n---\n# gitops-accel: ignore-file x -- y\n- c\n",
            "a: |\n  b: c # gitops-accel: ignore-document a-b -- why\n  ---\n  d: e\n",
        ),
    ),
    "reader": Target(
        reader,
        (
            "a: &a {b: [c, 0x1f, 1.5e3, ~], on: 'd''e'}\nf:\n  <<: [*a]\n  g: !!str h\n? i\n: >-\n  j\n\n  k\n",
            '%YAML 1.1\n---\n- "a\\u00e9\\n\\/\\\' \\\n  b"\n- |+\n  c: [d\n...\n--- # e\n!!binary YQ==\n',
            '{"a": ["\\ud83d\\ude00", 1e3, null],\n\t"a": {}} [1]',
            "kind: Secret\nmetadata: {name: a}\ndata:\n  b: {{ .c }}\n{% if d %}\n  e: ${F}\n",
        ),
    ),
}
