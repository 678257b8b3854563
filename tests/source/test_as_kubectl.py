"""The reader against real kubectl, and repeated keys against real kustomize."""

import codecs
import json
import os
import subprocess

import pytest

from gitops_accel.source.document import Source, decode
from gitops_accel.source.objects import objects_in
from tests.e2e import programs
from tests.support import findings, places

HEAD = "apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: a}\n"
JSON = '{"apiVersion": "example.com/v1", "kind": "Thing", "metadata": {"name": "a"}, "v": %s}'
VALUES = [
    "[y, N, on, Off, yes, oN, ~, Null, 12:30, 2024-01-01, 2024-01-01T00:00:00Z, =, <<, _1, 1.2.3, 0x, +, .]",
    "[0755, 0o17, 08, 0_8, 1_0, 0X1f, 0b11, -0b1, 1e3, 1., -.5, +1, -0, 1e-400, 1e400, 99999999999999999999, 1e21]",
    "{1.0: a, 1e3: b, on: c, 0x1e: d, 1.23456789012: e, 1e10: f, .inf: g, 1e6: h, 100000.0: i, 0.00001: j, 010: k}",
    '[!!binary aGk=, !!binary /w==, !!str 1, !!int "1", !!float 1, !own 1, ! 1, !!null "", !!bool "yes", !!set {a}]',
    "{a: 1, <<: [{a: 2, b: 3}, {a: 5, c: 6}], b: 4}",
    '{!!merge <<: {a: 1}, "<<": 2}',
    r"""["it\'s", "\\/", '\/', a\/b, "\u00e9"]""",
    *("{~: a}", "{[a]: b}", "{18446744073709551615: a}", "{<<: null}", ".nan", "[-.inf]"),
    *("!!int a", "!!int 1.5", "!!bool 1", "!!null a", "!!binary a", r'"\/"', r'"\ud83d\ude00"', '"\x7f"'),
]
TEXTS = [
    *(f"{HEAD}v: {value}\n" for value in VALUES),
    f"{HEAD}v: &a 1\n---\n{HEAD}v: *a\n",
    f"%YAML 1.1\n---\n{HEAD}",
    f"{HEAD}...\n%YAML 1.1\n---\n{HEAD}",
    f"# note\n---\n{HEAD}--- # note\n---\n{HEAD}...\n---\n",
    f"--- !!map\n{HEAD}",
    f"--- {JSON % 1}",
    f"{HEAD}---x: 1\n",
    f"{HEAD}---\n\ufeff{HEAD}",
    f"{HEAD}v: |\n  a\n  b\n---\n{HEAD}".replace("\n", "\r\n"),
    "\t" + JSON % '\t["\\/\\ud83d\\ude00\\ud83d", 1.0, 1e3, "\x7f"]',
    JSON % 1 + JSON % 2 + "\n" + JSON % 3,
    f"{JSON % 1}\n---\n{HEAD}",
    JSON % "[1,]",
    JSON % "NaN",
    "kind: List\nitems:\n- " + JSON % 1,
    "apiVersion: example.com/v1\nkind: ThingList\nitems:\n- metadata: {name: a}\n",
]
ENCODED = [codecs.BOM_UTF8 + HEAD.encode(), f"{HEAD}v: é\n".encode("utf-16"), f"\ufeff{JSON % 1}".encode("utf-16-be")]


def program(name):
    try:
        return programs.find_program(name)
    except programs.MissingProgram as missing:
        pytest.skip(str(missing))


def kubectl_reads(data):
    command = [program("kubectl"), "patch", "--local", "-f", "-", "--type", "merge", "-p", "{}", "-o", "json"]
    result = subprocess.run(command, input=data, capture_output=True, env={"KUBECONFIG": os.devnull})
    return None if result.returncode else json.loads("[" + result.stdout.decode().replace("}\n{", "},{") + "]")


def we_read(data):
    source = Source("a.yaml", decode(data))
    if source.broken or source.parsed.objections:
        return None
    items = [item for document in source.documents for item in objects_in(document, "")]
    return [{"apiVersion": item.api_version, "kind": item.kind, **item.root.value} for item in items]


@pytest.mark.parametrize("data", [*(text.encode() for text in TEXTS), *ENCODED])
def test_we_read_what_kubectl_reads(data):
    assert we_read(data) == kubectl_reads(data)


def test_what_kubectl_silently_drops_is_an_error(tmp_path):
    text = f"{HEAD}...\n{HEAD}"
    assert len(kubectl_reads(text.encode())) == 1
    assert places(findings(tmp_path, text)) == [("yaml-syntax", "error", 5, 1)]


@pytest.mark.parametrize("listing", ["resources: [a.yaml]", "resources: [b.yaml]\npatches: [{path: a.yaml}]"])
@pytest.mark.parametrize(("data", "refused"), [("{a: b, a: c}", True), ("{<<: {a: b}, a: c}", False)])
def test_a_repeated_key_is_an_error_where_kustomize_refuses_it(listing, data, refused, tmp_path):
    head = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"
    (tmp_path / "kustomization.yaml").write_text(listing)
    (tmp_path / "b.yaml").write_text(head)
    found = findings(tmp_path, {"a.yaml": f"{head}data: {data}\n"})
    assert places(found) == [("repeated-key", "error", 4, 14)] * refused
    assert bool(programs.run(program("kustomize"), "build", tmp_path).returncode) == refused
