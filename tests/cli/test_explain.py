import json
import subprocess
import sys

import pytest

from gitops_accel.pipeline.rule_index import rule_texts
from tests.support import run, write

POD = """\
    apiVersion: v1
    kind: Pod
    metadata: {name: lab, namespace: research}
    spec:
      containers:
        - name: main
  %s       image: %s
          resources: {limits: {nvidia.com/gpu: 1}}
"""


def test_text():
    head, _, rest = run("explain", "policy-image-pin").out.partition("Given")
    assert head.startswith("policy-image-pin: An image is not pinned as firmly as the team's policy asks.\n\nWith `l")
    assert rest == (
        " .gitops-accel.yaml:\n\n    policy:\n      pinned: {pinImages: tag}\n\n"
        f"Wrong (input.yaml):\n\n{POD % ('-', 'example/lab')}\n"
        f"Right (input.yaml):\n\n{POD % ('+', 'example/lab:1.4.2')}\n"
        "Try it: gitops-accel validate input.yaml .gitops-accel.yaml\n\n"
        "Source: The `policy` key of .gitops-accel.yaml; see docs/policy.md.\n"
    )


def test_the_json_is_enough_to_run_the_example(tmp_path):
    data = json.loads(run("explain", "policy-pool", "--format", "json").out)
    assert list(data) == ["rule", "summary", "why", "source", "example"]
    example = data["example"]
    for side, code in (("wrong", 1), ("right", 0)):
        write(tmp_path, {**example["files"], example["file"]: example[side]})
        assert run(*example["arguments"], cwd=tmp_path).code == code


def test_a_rule_without_an_example():
    assert json.loads(run("explain", "internal-error", "--format", "json").out)["example"] is None
    assert "Wrong" not in run("explain", "internal-error").out


def test_the_list():
    assert [line.split()[0] for line in run("explain").out.splitlines()] == list(rule_texts())
    listed = json.loads(run("explain", "--format", "json").out)["rules"]
    assert {"rule": "internal-error", "summary": "One of gitops-accel's own checks crashed."} in listed


@pytest.mark.parametrize(
    ("word", "advice"),
    [
        ("unknown-feild", "did you mean unknown-field?"),
        ("error[policy-pool]", "did you mean policy-pool?"),
        ("device-bypass", "did you mean policy-device-bypass?"),
        ("zzz", "gitops-accel explain lists them"),
        ("", "gitops-accel explain lists them"),
    ],
)
def test_an_unknown_id(word, advice):
    assert run("explain", word) == (2, "", f"gitops-accel: no rule is called {word!r}; {advice}\n")


def test_one_rule_parses_one_file():
    program = (
        "from gitops_accel.cli.main import main; from gitops_accel.source.data import load_yaml;"
        "main(['explain', 'policy-pool']); print(load_yaml.cache_info().currsize)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).endswith("\n1\n")
