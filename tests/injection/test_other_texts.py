"""Awkward text in the writers themselves, in a node list, and in a tree's record."""

import json

import pytest
import yaml
from ruamel.yaml import YAML

from gitops_accel.live.gaps import Cause, Gap, on_nodes
from gitops_accel.pipeline.compiling.record import RECORD_FILE
from gitops_accel.source.document import Source
from gitops_accel.source.parser import parse
from gitops_accel.source.templates import render_manifests
from gitops_accel.source.writer import dump, dump_all
from gitops_accel.spec.writing import spec_text
from tests.injection.comparing import commands_run
from tests.injection.sweep import awkward_texts
from tests.support import generate, load, run, write

TEXTS = [
    *awkward_texts("zq"),
    *("", "\n", "\na", " a\nb", "a\n b\n", "\ta\nb", "a \nb", "a\n \nb", "a\r\nb"),
    *("a\n...\nb", "a\u2028b\n", "a\x85b\n", "\ufeffa"),
    *("\x7f", "\ufffe", "\U0001f600", "? a", "- a", "%a", "@a", "|", ">", "...", "1:30", "2001-01-01", "a" * 2000),
]  # fmt: skip
SPEC = """
    gitopsAccel: v1
    name: lab
    delivery: {tool: helm}
    pools:
      gpu: {accelerator: gaudi, nodes: 1, devices: 8, selector: {team: a}, labels: {rack: b}}
"""


def test_every_yaml_reader_gets_the_writers_text_back():
    documents = [{text: [text]} for text in TEXTS]
    text = dump_all(documents)
    assert parse(text).documents == documents
    assert list(yaml.load_all(text, yaml.CSafeLoader)) == documents
    assert list(YAML(typ="safe", pure=True).load_all(text)) == documents
    assert [parse(parse(dump({"a": dump(item)})).documents[0]["a"]).documents[0] for item in documents] == documents


def test_a_template_neither_evaluates_nor_splices_a_value(tmp_path):
    write(tmp_path, {"templates/a.j2": "{% for text in texts %}\n---\na: {{ text }}\nb: [{{ text }}]\n{% endfor %}\n"})
    assert render_manifests(str(tmp_path / "a.py"), "a.j2", texts=TEXTS) == [{"a": text, "b": [text]} for text in TEXTS]


def test_a_new_spec_keeps_values_as_data_and_remarks_as_comments():
    for text in filter(None, TEXTS):
        spec = {"pools": {"a": {"labels": {text: text}, "nodes": [text]}}}
        written = spec_text(spec, [text], {("pools", "a", "labels"): text}, {("pools", "a"): [text]})
        assert parse(written).documents == [spec], text


def node_list(name="gpu-1", value="a"):
    labels = {"team": "a", "cloud.google.com/gke-nodepool": value}
    return json.dumps(
        {
            "kind": "Node",
            "metadata": {"name": name, "labels": labels},
            "spec": {"taints": [{"key": "dedicated", "value": value, "effect": "NoSchedule"}]},
            "status": {"allocatable": {"habana.ai/gaudi": "8"}},
        }
    )


def steps(folder, nodes):
    write(folder, {"cluster.yaml": SPEC, "nodes.json": nodes})
    result = run("diff", "nodes.json", "cluster.yaml", "--format", "json", cwd=folder)
    return [line for step in json.loads(result.out)["steps"] for line in step["commands"]]


def test_a_nodes_name_is_one_word_in_the_steps(tmp_path):
    harmless = commands_run("\n".join(steps(tmp_path, node_list("zq"))), True)
    text = "z $(touch MARK); `id` 'q\" #"
    assert "zq" in str(harmless)
    expected = [[word.replace("zq", text) for word in words] for words in harmless]
    assert commands_run("\n".join(steps(tmp_path, node_list(text))), True) == expected


@pytest.mark.parametrize("text", ["--all", "a\nb"])
def test_a_node_list_cannot_put_an_option_or_a_line_in_a_command(tmp_path, text):
    write(tmp_path, {"nodes.json": node_list(text)})
    result = run("plan", "--nodes", "nodes.json", cwd=tmp_path)
    assert result.code == 1
    assert "error[invalid-node-list]: " in result.out
    assert f"cannot be {text!r}" in result.out


def test_a_hint_of_verify_quotes_nodes_and_labels():
    text = "a $(touch MARK); 'b"
    at = Source("a.yaml", "a: 1").documents[0]
    gap = Gap("a", "error", at, "", Cause("", on_nodes("label nodes", [text])), {text: None})
    assert commands_run(gap.as_finding().hint, True) == [["kubectl", "label", "nodes", text, text]]


def test_init_leaves_out_text_that_no_node_can_have(tmp_path):
    write(tmp_path, {"nodes.json": node_list(value="a\nplatform: k3s\n#")})
    run("init", "--from-nodes", "nodes.json", "--tool", "helm", cwd=tmp_path)
    (spec,) = load(tmp_path / "cluster.yaml")
    assert (spec["platform"], spec["pools"]["gaudi"]["selector"]) == ("gke", {"team": "a"})
    assert "k3s" not in (tmp_path / "cluster.yaml").read_text()


@pytest.mark.parametrize("text", ["touch MARK; kubectl delete", "kubectl delete $(touch MARK)", "kubectl apply"])
def test_a_record_cannot_add_a_command_to_the_steps(tmp_path, text):
    record = generate(tmp_path, SPEC) / RECORD_FILE
    record.write_text(record.read_text().replace("kubectl delete", text))
    write(tmp_path, {"new.yaml": SPEC.replace("accelerator: gaudi, nodes: 1, devices: 8", "nodes: 1")})
    result = run("diff", "cluster.yaml", "new.yaml", "--tree", "out", cwd=tmp_path)
    assert (result.code, text in result.out, RECORD_FILE in result.err) == (2, False, True)
