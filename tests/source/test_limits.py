"""Inputs past the limits, tags, and what cannot be read."""

import io
import json
import os
import threading
import time

import pytest
import yaml

from benchmarks.fuzz_targets import TARGETS
from gitops_accel.source import document, limits, positions, reading, templating
from gitops_accel.source.comments import Stretches
from gitops_accel.source.discovery import read_paths
from gitops_accel.source.document import Source
from gitops_accel.source.parser import parse
from gitops_accel.source.placeholders import PLACEHOLDER
from gitops_accel.source.templating import as_template
from gitops_accel.spec.node_list import read_node_file
from tests.support import ROOT, findings, places, run, write

MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"
NOBODY = 65534


def laughs(levels):
    lines = (f"a{at}: &a{at} [{', '.join([f'*a{at - 1}'] * 9)}]\n" for at in range(1, levels))
    return "a0: &a0 [x]\n" + "".join(lines)


def nested(levels, inner="1"):
    return "[" * levels + inner + "]" * levels


PAST = {
    "aliases expand to more values than the limit of 500,000": [laughs(12), f"{laughs(6)}---\n" * 4],
    "aliases expand to more characters than the limit of 16,000,000": [
        f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 200}]",
        f"a: &a {{k: {'x' * 100_000}}}\nb: [{'{<<: *a}, ' * 200}]",
    ],
    "nesting is deeper than the limit of 200 levels": [f"a: {nested(200)}", nested(201), "[" * 100_000],
    "with this alias, nesting is deeper than the limit of 200 levels": [
        f"a: &a {nested(90)}\nb: &b {nested(90, '*a')}\nc: {nested(20, '*b')}"
    ],
    "the YAML has more faults than the limit of 1,000": ["a: b\n" * 1002, "---\n]\n" * 1001],
    "the file has more lines than the limit of 3,000,000": ["\n" * 3_000_001],
    "the file holds more values than the limit of 3,000,000": [f"[{'1,' * 3_000_000}1]"],
    "a map or list has more entries than the limit of 100,000": [
        f"[{'1,' * 100_000}1]",
        f"a: [{'1,' * 100_000}1]",
        # Refused long before its end, which is broken.
        f"a: [{'[],' * 250_000}}}",
    ],
    "a string has more characters than the limit of 8,000,000": [f"a: {'x' * 8_000_001}", f'["{"x" * 8_000_001}"]'],
}


@pytest.mark.parametrize(("message", "index"), [(key, at) for key, texts in PAST.items() for at in range(len(texts))])
def test_past_a_limit_is_one_finding(message, index, tmp_path):
    (tmp_path / "a.json").write_text(PAST[message][index])
    result = run("validate", "a.json", "--format", "json", cwd=tmp_path)
    assert [item["message"] for item in json.loads(result.out)["findings"]] == [
        f"nothing in this text was read: {message}"
    ]
    assert result.code == 1


def test_just_under_the_limits():
    for text in (laughs(6), nested(200), f"a: &a {nested(99)}\nb: {nested(100, '*a')}", "a: b\n" * 1001):
        assert parse(text).failure is None
    assert parse(f"a: [{'1,' * 99_999}1]").failure is None


def test_a_text_full_of_openings_is_passed_over_once():
    started = time.process_time()
    for opening in ("{{", "${a", "<%", "{%"):
        assert not PLACEHOLDER.search(opening * 300_000)
        assert as_template(Source("a.yaml", f"a: : {opening * 300_000}")) is None
    assert time.process_time() - started < 5


def test_too_many_actions_make_no_template(monkeypatch):
    monkeypatch.setattr(templating, "MOST_ACTIONS", 2)
    assert as_template(Source("a.yaml", "{{ a }}\nb: {{ c }}\n")).read_text == "       \nb: $XXXXXX\n"
    assert as_template(Source("a.yaml", "{{ a }}\nb: {{ c }}${d}\n")) is None


ITEMS = [{"kind": "Node", "metadata": {"name": name, "labels": {"a": "x\n- y"}}} for name in "abc"]


@pytest.mark.parametrize(
    ("text", "is_alone"),
    [
        (yaml.dump({"apiVersion": "v1", "items": ITEMS, "kind": "List"}), True),
        (yaml.dump({"items": ITEMS}).replace("\n", "\r\n  ").rstrip(), True),
        (json.dumps({"a": {"items": [1]}, "items": ITEMS}, indent=4), True),
        (json.dumps({"items": ITEMS}), True),
        ("items:\n- &a {name: a}\n- 1\n- metadata: *a\n", False),
        ("items:\n- 'a\n- b'\n- 1\n- metadata: {name: a}\n", False),
        ("items: [1, 2, {metadata: {name: a}}]", False),
    ],
)
def test_an_item_of_a_large_list_is_located_alone(text, is_alone, monkeypatch):
    def spans(source):
        item = source.documents[0]["items"][2]
        return [(field.span(), field.key_span()) for field in (item, item["no"], item.at("metadata.name"))]

    expected = spans(Source("a.yaml", text))
    monkeypatch.setattr(positions, "_LARGE_LIST", 0)
    if is_alone:
        monkeypatch.delattr(positions.Positions, "root")
    assert spans(Source("a.yaml", text)) == expected


def test_the_stretches_that_hold_an_offset():
    stretches = [(0, 20), (2, 4), (2, 9), (0, 0), (5, 7), (6, 12), (14, 15), (5, 7)]
    for offset in range(22):
        expected = [at for at, (start, end) in enumerate(stretches) if start <= offset < end]
        assert sorted(Stretches(stretches).holding(offset)) == expected


def test_values_and_documents_are_counted_over_the_file(monkeypatch):
    monkeypatch.setattr(limits, "ANY_FILE", limits.Size(1000, 12))
    monkeypatch.setattr(limits, "MOST_DOCUMENTS", 5)
    assert parse("---\na: b\n" * 4).failure is None
    assert parse("a: b\n---\n" * 4 + "c").failure.message == "the file holds more values than the limit of 12"
    assert parse("a\n---\n" * 5 + "a").failure.message == "the file holds more documents than the limit of 5"


def test_yaml_in_a_string_has_a_share_of_aliases_by_its_length(tmp_path):
    [found] = findings(tmp_path, {"kustomization.yaml": f"patches: [{{patch: {json.dumps(laughs(6))}}}]"})
    assert "aliases expand to more values than the limit of 2," in found["message"]


def test_an_alias_inside_its_anchor(tmp_path):
    assert places(findings(tmp_path, f"{MAP}a: &a b\nc: &a [*a]\n")) == [("yaml-syntax", "error", 5, 8)]


def test_too_many_findings(tmp_path, monkeypatch):
    monkeypatch.setattr(document, "MOST_PLACES", 5)
    write(tmp_path, {"a.yaml": MAP + "".join(f"k{number}: v\n" for number in range(9))})
    result = run("validate", "a.yaml", cwd=tmp_path)
    assert result == (2, "", "gitops-accel: a.yaml has more places to report than the limit of 5; split the file\n")


@pytest.mark.parametrize(
    "call",
    [
        "validate X",
        "validate a.yaml --fix --nodes X",
        "validate a.yaml --baseline X",
        "validate a.yaml --config X",
        "validate a.yaml --crds X",
        "generate X -o out",
        "plan --spec X",
        "init --from-nodes X",
    ],
)
def test_an_endless_input(call, tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "size_for", lambda head: limits.Size(limits.MIB, 1))
    write(tmp_path, {"a.yaml": MAP})
    result = run(*call.replace("X", "/dev/zero").split(), cwd=tmp_path)
    assert result == (2, "", "gitops-accel: cannot read /dev/zero: it is larger than the limit of 1 MiB\n")


def test_a_node_list_may_be_larger(monkeypatch):
    padding = b" " * limits.ANY_FILE.bytes
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"kind: Node\n" + padding)))
    assert len(reading.read_bytes("-")) > limits.ANY_FILE.bytes
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"kind: NodePool\n" + padding)))
    assert run("validate", "-").err == "gitops-accel: cannot read -: it is larger than the limit of 64 MiB\n"


def test_a_named_pipe(tmp_path, monkeypatch):
    os.mkfifo(pipe := tmp_path / "a.yaml")
    threading.Timer(0.05, pipe.write_text, [MAP]).start()
    assert run("validate", pipe).out == "1 object in 1 file: no findings\n"
    monkeypatch.setattr(reading, "SECONDS_FOR_A_WRITER", 0)
    assert run("validate", pipe).err.endswith("it is a named pipe, and no program opened it within 0 s\n")
    assert "cannot read this: it is not a regular file" in run("validate", tmp_path).out


def test_no_tag_runs_anything(tmp_path):
    tags = ("!!python/object/apply:os.mkdir [ran]", "!!python/name:os.system ''", "!include /etc/hostname")
    text = "".join(f"- {tag}\n" for tag in tags)
    assert parse(text).documents == [[["ran"], "", "/etc/hostname"]]
    write(tmp_path, {"a.yaml": text})
    for call in ("validate a.yaml", "generate a.yaml -o out", "plan --nodes a.yaml", "validate . --config a.yaml"):
        assert "internal" not in run(*call.split(), cwd=tmp_path).err
    assert os.listdir(tmp_path) == ["a.yaml"]


def test_images_are_passed_over_and_positions_kept(tmp_path):
    node = (
        "- kind: Node\n  metadata: {name: a}\n  status:\n    images:\n    - names:\n      - a.io/b@sha256:1\n"
        "      sizeBytes: 1\n    capacity: {cpu: many}\n"
    )
    path = tmp_path / "nodes.yaml"
    for newline in ("\n", "\r\n"):
        path.write_text(f"items:\n{node}", newline=newline)
        assert read_node_file(str(path)).parsed.documents[0]["items"][0]["status"] == {"capacity": {"cpu": "many"}}
        assert "nodes.yaml:9:21" in run("plan", "--nodes", path).out
    # A list that goes on in another form is read whole.
    path.write_text(f"items:\n{node}".replace("    capacity", "    - {names: [c]}\n    capacity"))
    assert len(read_node_file(str(path)).parsed.documents[0]["items"][0]["status"]["images"]) == 2


def unread(result):
    report = json.loads(result.out)
    warned = {item["path"] for item in report["findings"]}
    return {item["path"]: (item["reason"].partition(": ")[2], item["path"] in warned) for item in report["unchecked"]}


def test_links(tmp_path):
    write(tmp_path, {"in/apps/a.yaml": MAP, "out/b.yaml": MAP, "in/.gitops-accel.yaml": "exclude: [left-out]"})
    links = {"self.yaml": "self.yaml", "one": "two", "two": "one", "gone.yaml": "x", "gone": "x", "apps/up": ".."}
    for name, target in (links | {"far": "../out", "near": "apps", "left-out": "../out"}).items():
        (tmp_path / "in" / name).symlink_to(target)
    assert unread(run("validate", ".", "--format", "json", cwd=tmp_path / "in")) == {
        **dict.fromkeys(("self.yaml", "one", "two"), ("it is a loop of links", True)),
        "gone.yaml": ("it is a broken link", True),
        "gone": ("it is a broken link", False),
        "apps/up": ("it is a link to a folder that holds it, which makes a loop", False),
        "far": ("it is a link to a folder, which is read only if you name it", False),
    }
    assert run("validate", "in/far", cwd=tmp_path).out == "1 object in 1 file: no findings\n"
    assert run("validate", "in/one", cwd=tmp_path) == (
        2,
        "",
        "gitops-accel: cannot read in/one: it is a loop of links\n",
    )


def test_what_the_user_may_not_read(tmp_path):
    write(tmp_path, {"a.yaml": MAP, "closed.yaml": MAP, "closed/a.yaml": MAP, "listed/a.yaml": MAP})
    for name, mode in {".": 0o755, "closed.yaml": 0, "closed": 0, "listed": 0o444}.items():
        (tmp_path / name).chmod(mode)
    answer, to_parent = os.pipe()
    if not (child := os.fork()):
        try:
            os.chdir(tmp_path)
            if not os.getuid():
                os.setuid(NOBODY)
            sources, problems = read_paths(["."])
            said = [[source.path for source in sources], {item.path: item.reason for item in problems}]
            os.write(to_parent, json.dumps(said).encode())
        finally:
            os._exit(0)
    os.close(to_parent)
    os.waitpid(child, 0)
    for name in ("closed", "listed"):
        (tmp_path / name).chmod(0o755)
    with open(answer) as stream:
        denied = dict.fromkeys(("closed", "closed.yaml", "listed/a.yaml"), "Permission denied")
        assert json.load(stream) == [["a.yaml"], denied]


def test_the_docs_state_the_limits():
    page = (ROOT / "docs" / "safety.md").read_text(encoding="utf-8")
    counts = (value for name, value in vars(limits).items() if name.startswith("MOST_"))
    for size in (limits.ANY_FILE, limits.NODE_LIST):
        assert f"{size.bytes // limits.MIB} MiB" in page
        assert f"{size.values:,}" in page
    assert [count for count in counts if f"{count:,}" not in page] == []


@pytest.mark.parametrize("name", TARGETS)
def test_the_fuzzers_examples_have_their_properties(name):
    for text in TARGETS[name].examples:
        TARGETS[name].check(text)
