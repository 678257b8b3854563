import copy
import json
import subprocess
import sys
from pathlib import Path
from random import Random

import jsonschema_rs
import pytest

from gitops_accel.pipeline.registry import spec_schema
from gitops_accel.source.document import read_file
from gitops_accel.source.quick_schema import surely_fits

ROOT = Path(__file__).parents[2]
SPECS = sorted((ROOT / "fixtures/specs").glob("*.yaml"))
VALUES = [None, True, False, 0, 1, -1, 1.0, 1.5, 10**12, "", "a", "a\n", "A b", "x" * 300, [], ["a"], ["a", "a"], {}]
VALUES += [{"a": 1}, [{}], "nvidia", "helm"]


def containers(node):
    if node and isinstance(node, dict | list):
        yield node
        for child in node.values() if isinstance(node, dict) else node:
            yield from containers(child)


def mutant(document, random):
    document = copy.deepcopy(document)
    node = random.choice(list(containers(document)))
    key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
    roll = random.random()
    if roll < 0.8:
        node[key] = random.choice(VALUES)
    elif roll < 0.9 or isinstance(node, list):
        del node[key]
    else:
        node[random.choice(["other", "Not A Name", "model", "values"])] = node.pop(key)
    return document


def test_it_never_accepts_what_the_library_refuses_and_seldom_passes_on_the_rest():
    schema, random = spec_schema(), Random(1)
    library = jsonschema_rs.Draft7Validator(schema)
    documents = [read_file(str(path)).documents[0].value for path in SPECS]
    assert all(surely_fits(document, schema) for document in documents if library.is_valid(document))
    mutants = [mutant(random.choice(documents), random) for _ in range(600)]
    verdicts = [(surely_fits(item, schema), library.is_valid(item)) for item in mutants]
    assert (True, False) not in verdicts
    assert verdicts.count((False, False)) > 200 and verdicts.count((True, True)) > 10 * verdicts.count((False, True))


@pytest.mark.parametrize(
    ("value", "schema"),
    [
        (3, {"multipleOf": 2}),
        (4, {"not": {"multipleOf": 2}}),
        (1, {"if": {"type": "string"}, "else": False}),
        (1.0, {"not": {"type": "integer"}}),
        (True, {"enum": [1]}),
        (True, {"type": "integer"}),
        ([1, 1.0], {"uniqueItems": True}),
        ("a\n", {"pattern": "^a$"}),
        ({"a": 1}, {"not": {"additionalProperties": False, "patternProperties": {"a": True}}}),
    ],
)
def test_what_it_cannot_judge_is_never_a_yes(value, schema):
    assert not jsonschema_rs.Draft7Validator(schema).is_valid(value)
    assert not surely_fits(value, schema)


def test_a_sound_spec_and_config_load_no_validator_and_no_other_vendors_schema(tmp_path):
    (tmp_path / "config.yaml").write_text("severity: {unknown-resource-name: warning}\n")
    pools = {"gpu": {"accelerator": "nvidia", "model": "NVIDIA-L4", "nodes": 1, "devices": 1}}
    spec = {"gitopsAccel": "v1", "name": "lab", "delivery": {"tool": "helm"}, "pools": pools}
    (tmp_path / "spec.yaml").write_text(json.dumps(spec))
    program = """
import sys
opened = []
sys.addaudithook(lambda event, details: event == "open" and opened.append(str(details[0])))
from gitops_accel.pipeline.modelling.model import Target, load_target
from gitops_accel.spec.config import load_config
assert load_config("config.yaml").severity and load_target(Target("spec.yaml"))[0]
print([name for name in sys.modules if name.startswith("jsonschema")])
print([path.split("/")[-2] for path in opened if "accelerators" in path and path.endswith("/schema.yaml")])
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "[]\n['nvidia']\n", done.stderr
