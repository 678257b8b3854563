"""`validate --fix`: what it edits, and what it leaves."""

import codecs
import errno
import io
import json
import os
import pickle
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gitops_accel.cli import fix as command
from gitops_accel.core.fix import sole_slip
from gitops_accel.pipeline.checking.fleet import validate
from gitops_accel.pipeline.modelling.model import Target
from gitops_accel.source.document import Source
from gitops_accel.source.edit_proof import Change
from gitops_accel.source.editing import Splice, Withheld, spliced
from tests.support import FIXTURES, run, write

HEAD = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n"
POD = HEAD + "  containers:\n  - name: a\n    image: a:1\n"
RES = POD + "    resources:\n"
MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n"
BAD, GOOD = MAP + "  a: 1.10\n", MAP + '  a: "1.10"\n'
SPEC = """\
gitopsAccel: v1
name: lab
kubernetes: "1.34"
delivery: {tool: flux, repoURL: "https://git.example.com/a.git", path: clusters/lab}
pools:
  notebooks:
    accelerator: nvidia
    model: NVIDIA-L4
    nodes: 1
    devices: 2
    labels: {team: research}
    timeSlicing: {replicas: 4, rename: true}
"""
WHOLE = RES + "      requests: {nvidia.com/gpu: 1}\n      limits: {nvidia.com/gpu: 1}\n"
SHARED = WHOLE.replace("gpu:", "gpu.shared:")
PATCH = "resources: []\npatches:\n- patch: |\n    apiVersion: v1\n    kind: ConfigMap\n    metadata: {name: a}\n"
RELEASE = """\
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: a, namespace: a}
spec:
  interval: 1h
  chart:
    spec: {chart: gpu-operator, version: VERSION, sourceRef: {kind: HelmRepository, name: nvidia}}
  values:
    toolkit: {enabeld: false}
"""


def sides(text):
    """`«wrong¦right»` marks each edit."""
    parts = text.replace("»", "«").split("«")
    return tuple("".join(part.split("¦")[side] for part in parts) for side in (0, -1))


def fixed(folder, text, *flags, name="a.yaml"):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    result = run("validate", name, "--fix", *flags, cwd=folder)
    assert result.code in (0, 1) and "internal-error" not in result.out, result
    data = (folder / name).read_bytes()
    return data if isinstance(text, bytes) else data.decode()


@pytest.mark.parametrize(
    "marked",
    [
        MAP + '  a: «yes¦"yes"»  # why\n  b: «0755¦"0755"»\n  c: &c «1e3¦"1e3"»\n  d: *c',
        POD + '    args: [--port, «80¦"80"»]\n    env: [{name: A, value: «off¦"off"»}]\n  nodeSelector: {a: «y¦"y"»}\n',
        POD + "    tty: «'True'¦true»\n    ports: [{containerPort: «\"80\"¦80», protocol: «tcp¦TCP»}]\n",
        POD
        + "    «imagePullpolicy¦imagePullPolicy»: '«Alwasy¦Always»'\n    «evn¦env»: [{name: A, value: «1¦\"1\"»}]\n",
        POD
        + "  schedulerName: «Volcano¦volcano»\n  nodeSelector: {«kubernetes.io/hostnmae¦kubernetes.io/hostname»: a}\n",
        POD.replace("Pod", "«pod¦Pod»").replace("apiVersion", "«apiversion¦apiVersion»"),
        RES + "      limits: {«CPU¦cpu»: 1, memory: «2GiB¦2Gi», «nvidia/gpu¦nvidia.com/gpu»: 1}\n",
        RES + "      requests: &r {«nvidia.com/gpus¦nvidia.com/gpu»: 1}\n      limits: *r\n",
        RES + "      requests:\n         nvidia.com/gpu: '1' # x«¦\n      limits:\n         nvidia.com/gpu: '1'»",
        RES + "      limits:\n        cpu: 1 # x«¦\n        amd.com/gpu: 2»\n\n      requests: {amd.com/gpu: 2}\n",
        RES + "      requests: { amd.com/gpu: 2 }«¦\n      limits: { amd.com/gpu: 2 }»\n",
        RES + "      requests:\n        amd.com/gpu: 2\n      limits: # none«¦\n        amd.com/gpu: 2»\n",
        RES + "      requests: {amd.com/gpu: 2}\n      limits: {«¦amd.com/gpu: 2»}\n",
        RES + "      requests: {amd.com/gpu: 2}\n      limits: «~¦{amd.com/gpu: 2}»\n",
        RES + "      requests: {cpu: 1, hugepages-2Mi: 4Mi}\n      limits: {cpu: 1«¦, hugepages-2Mi: 4Mi»}\n",
        POD + "    resources: {requests: {a.io/x: 1, b.io/y: 2}«¦, limits: {a.io/x: 1, b.io/y: 2}»}\n",
        RES + "      requests: {amd.com/gpu: 2}\n      «limit¦limits»: {amd.com/gpu: 2}\n",
        RELEASE.replace("VERSION", "v99.0.0").replace("enabeld: false", 'env: [{name: A, value: «true¦"true"»}]'),
        SPEC.replace("research", '«1.30¦"1.30"»')
        .replace("devices", "«devcies¦devices»")
        .replace("flux", "«Flux¦flux»"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_edits(tmp_path, marked, line_end):
    wrong, right = sides(marked.replace("\n", line_end))
    assert fixed(tmp_path, wrong) == right
    assert run("validate", "a.yaml", "--fix", cwd=tmp_path).err == "nothing was changed\n"


@pytest.mark.parametrize(
    "text",
    [
        POD + "    ports: [{containerPort: '010'}]\n",
        POD + "    port: 80\n",
        POD + "    imagePullPolicy: Always\n    imagepullpolicy: Never\n",
        POD + "    imagePullpolicy: Always\n    imagepullpolicy: Never\n",
        POD + "    ports: [{containerPort: &p 80}]\n    env: [{name: A, value: *p}]\n",
        POD + "  schedulerName: volcano2\n  nodeSelector: {nvidia.com/gpu-product: a}\n",
        RES + "      limits: {gpu: 1, memory: 4GB, yoyoworks.com/xpu-mem: 4}\n",
        RES + "      requests: {nvidia.com/gpu: 1}\n      limits: {amd.com/gpu: 1}\n",
        RES + "      requests: {nvidia.com/gpu: 1}\n      limits: {nvidia.com/gpu: 2}\n",
        MAP + "  a: !!int 1\n",
        BAD + "sops: {mac: x}\n",
        BAD + "{{- if .Values.b }}\n  b: c\n{{- end }}\n",
        BAD + "---\na: [\n",
        "# Generated by gitops-accel. Do not edit: change the spec and generate again.\n" + BAD,
        "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData: {pin: 1234}\n",
        RELEASE.replace("VERSION", "v99.0.0"),
    ],
)
def test_what_is_left_is_not_marked(tmp_path, text):
    assert fixed(tmp_path, text) == text
    report = json.loads(run("validate", "a.yaml", "--format", "json", cwd=tmp_path).out)
    assert report["findings"] and report["summary"]["fixable"] == 0


@pytest.mark.parametrize(
    ("word", "known"),
    [
        ("cpu-pool", "gpu-pool"),
        ("A10G", "A10"),
        ("HTTPS", "HTTP"),
        ("zone-a", "zone-b"),
        ("1.10", "11.0"),
        ("vgpu", "gpu"),
    ],
)
def test_a_sibling_is_no_slip(word, known):
    assert sole_slip(word, [known]) is None


def test_chart_key_of_a_listed_version(tmp_path):
    tree = FIXTURES / "generated/nvidia"
    release = next(path for path in tree.rglob("*.yaml") if "chart: gpu-operator" in path.read_text())
    version = next(item for item in Source("", release.read_text()).documents if item["kind"].text == "HelmRelease")
    text = RELEASE.replace("VERSION", version.at("spec.chart.spec.version").text)
    assert fixed(tmp_path, text) == text.replace("enabeld", "enabled")


def test_names_from_the_cluster(tmp_path):
    write(tmp_path, {"s.yaml": SPEC})
    selector = "  nodeSelector: {team: %s}\n"
    assert fixed(tmp_path, SHARED + selector % "reserach", "--spec", "s.yaml") == SHARED + selector % "research"
    assert fixed(tmp_path, two := WHOLE.replace("gpu: 1", "gpu: 2"), "--spec", "s.yaml") == two
    train = "  train: {accelerator: nvidia, model: NVIDIA-L4, nodes: 1, devices: 1, taints: ['a=b:NoSchedule']}\n"
    write(tmp_path, {"s.yaml": SPEC + train})
    assert fixed(tmp_path, WHOLE, "--spec", "s.yaml") == WHOLE
    assert fixed(tmp_path, WHOLE + selector % "research", "--spec", "s.yaml") == SHARED + selector % "research"


def test_toleration(tmp_path):
    write(tmp_path, {"s.yaml": SPEC + "    taints: ['dedicated=training:NoSchedule']\n"})
    wrong, right = sides(SHARED + "  tolerations: [{key: dedicated, value: «Training¦training»}]\n")
    assert fixed(tmp_path, wrong, "--spec", "s.yaml") == right
    assert fixed(tmp_path, other := right.replace("training", "serving"), "--spec", "s.yaml") == other


@pytest.mark.parametrize("operator", ["In", "NotIn"])
def test_only_a_label_that_is_needed(tmp_path, operator):
    wrong, right = sides(
        POD + "  affinity:\n    nodeAffinity:\n      requiredDuringSchedulingIgnoredDuringExecution:\n"
        "        nodeSelectorTerms:\n        - matchExpressions:\n"
        f"          - {{key: nvidia.com/gpu.«prodcut¦product», operator: {operator},"
        " values: [«nvidia-l4¦NVIDIA-L4»]}\n"
        f"          - {{key: cloud.google.com/gke-accelerator, operator: {operator}, values: [nvidia-«L4¦l4»]}}\n"
    )
    assert fixed(tmp_path, wrong) == (right if operator == "In" else wrong)


def test_a_spec_on_standard_input_serves_every_pass(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(SPEC.encode())))
    assert fixed(tmp_path, WHOLE.replace("gpu:", "gpus:"), "--spec", "-") == SHARED
    assert run("validate", "-", "--fix").code == 2


@pytest.mark.parametrize(("other", "expected"), [(SPEC, SHARED), (SPEC.replace("true", "false"), WHOLE)])
def test_clusters_must_agree(tmp_path, other, expected):
    config = "clusters:\n  one: {spec: one.yaml, paths: [apps]}\n  two: {spec: two.yaml, paths: [apps]}\n"
    write(tmp_path, {"one.yaml": SPEC, "two.yaml": other, "apps/a.yaml": WHOLE, ".gitops-accel.yaml": config})
    assert run("validate", "apps", "--fix", cwd=tmp_path).code == (expected == WHOLE)
    assert (tmp_path / "apps/a.yaml").read_text() == expected


def test_bases(tmp_path):
    overlays = {f"{name}/kustomization.yaml": "resources: [../base]\n" for name in ("one", "two")}
    write(
        tmp_path, {"s.yaml": SPEC, "base/kustomization.yaml": "resources: [a.yaml]\n", "base/a.yaml": WHOLE} | overlays
    )
    assert "several overlays" in run("validate", "base", "--fix", "--spec", "s.yaml", cwd=tmp_path).err
    write(tmp_path, {"base/a.yaml": BAD})
    run("validate", "one", "--fix", cwd=tmp_path)
    assert (tmp_path / "base/a.yaml").read_text() == BAD
    patch = "patches:\n- target: {kind: Pod}\n  patch: '[{op: remove, path: /spec/containers/0/evn}]'\n"
    write(tmp_path, {"base/a.yaml": POD + "    evn: []\n", "one/kustomization.yaml": "resources: [../base]\n" + patch})
    run("validate", "base", "--fix", cwd=tmp_path)
    assert "evn" in (tmp_path / "base/a.yaml").read_text()


def test_yaml_in_a_literal_block(tmp_path):
    second = PATCH.partition("|\n")[2]
    wrong, right = sides(PATCH + '    data: {a: «1¦"1"»}\n    ---\n' + second + '    data: {b: «no¦"no"»}\n')
    assert fixed(tmp_path, wrong, name="kustomization.yaml") == right
    quoted = 'patches:\n- patch: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: 1}}"\n'
    assert fixed(tmp_path, quoted, name="kustomization.yaml") == quoted


@pytest.mark.parametrize("indent", [None, 2, "\t"])
def test_json_stays_json(tmp_path, indent):
    wrong, right = (
        json.dumps(
            Source("", POD + f"    args: [{one}]\n    resources: {{{both}}}\n").documents[0].value, indent=indent
        )
        for one, both in (("1", "requests: {a.io/x: 1}"), ("'1'", "requests: {a.io/x: 1}, limits: {a.io/x: 1}"))
    )
    assert fixed(tmp_path, wrong, name="a.json") == right


def test_report_and_exit_code(tmp_path):
    write(tmp_path, {"a.yaml": BAD + "nonsense: 1\n"})
    before = run("validate", "a.yaml", cwd=tmp_path).out
    assert before.count("\n  fixable: validate --fix") == 1 and before.endswith("2 errors; --fix would mend 1\n")
    findings = validate([str(tmp_path)], Target()).findings
    assert set(pickle.loads(pickle.dumps(findings))) == set(findings)
    code, out, err = run("validate", "a.yaml", "--fix", "--format", "json", cwd=tmp_path)
    assert (code, err) == (1, "a.yaml:5: quoted 1.10 [wrong-type]\nfixed 1 finding in 1 file\n")
    assert [(item["rule"], item["fixable"]) for item in json.loads(out)["findings"]] == [("unknown-field", False)]


def test_git_applies_the_diff(tmp_path):
    secret = 'apiVersion: v1\nkind: Secret\nmetadata:\n  labels: {a: «1¦"1"»}\n  name: a\nstringData: {a: hunter2}\n'
    files = {
        "a b.yaml": (BAD.encode()[:-1], GOOD.encode()[:-1]),
        'q"é.yaml': tuple(text.replace("\n", "\r\n").encode("utf-8-sig") for text in (BAD, GOOD)),
        "wide.yaml": (BAD.encode("utf-16"), GOOD.encode("utf-16")),
        "secret.yaml": tuple(map(str.encode, sides(secret))),
    }
    for name, (wrong, _) in files.items():
        (tmp_path / name).write_bytes(wrong)
    done = subprocess.run(
        [sys.executable, "-m", "gitops_accel", "validate", "--diff"], cwd=tmp_path, capture_output=True
    )
    assert done.returncode == 1 and b"hunter2" not in done.stdout
    assert all((tmp_path / name).read_bytes() == wrong for name, (wrong, _) in files.items())
    subprocess.run(["git", "apply"], input=done.stdout, cwd=tmp_path, check=True)
    assert all((tmp_path / name).read_bytes() == right for name, (_, right) in files.items())


def test_links_and_modes(tmp_path):
    write(tmp_path, dict.fromkeys(("real.yaml", "far.yaml", "in/hard.yaml", "in/locked.yaml"), BAD))
    (tmp_path / "real.yaml").chmod(0o750)
    (tmp_path / "in/locked.yaml").chmod(0o444)
    (tmp_path / "link.yaml").symlink_to("real.yaml")
    (tmp_path / "in/out.yaml").symlink_to("../far.yaml")
    os.link(tmp_path / "in/hard.yaml", tmp_path / "other")
    run("validate", "link.yaml", "--fix", cwd=tmp_path)
    assert (tmp_path / "link.yaml").is_symlink() and (tmp_path / "real.yaml").read_text() == GOOD
    assert (tmp_path / "real.yaml").stat().st_mode & 0o777 == 0o750
    assert run("validate", "in", "--fix", cwd=tmp_path).err.count("not fixed") == 3
    assert {path.read_text() for path in (tmp_path / "in").iterdir()} == {BAD}


def test_a_full_disk_loses_nothing(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    write(tmp_path, {"a.yaml": BAD})
    monkeypatch.setattr(os, "fsync", full)
    result = run("validate", "--fix", cwd=tmp_path)
    assert result.code == 2 and "a.yaml is left as it was: No space left" in result.err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a.yaml": BAD}


def test_a_file_saved_meanwhile_is_left(tmp_path, monkeypatch):
    def saving(*arguments):
        planned = plan(*arguments)
        write(tmp_path, {"a.yaml": BAD + "# saved\n"})
        return planned

    write(tmp_path, {"a.yaml": BAD})
    plan = command.rewrites_of
    monkeypatch.setattr(command, "rewrites_of", saving)
    assert "changed since it was read" in run("validate", "--fix", cwd=tmp_path).err
    assert (tmp_path / "a.yaml").read_text() == BAD + "# saved\n"


@pytest.mark.parametrize("text", ["true", "1\nb: 2", "1, 2"])
def test_the_proof_refuses_other_changes(text):
    with pytest.raises(Withheld):
        spliced(Source("", 'a: "1"\n'), [Splice(3, 6, text, (Change(0, ("a",), "set", 1),))])


MISTAKES = [
    ("containers:", "contianers:"),
    ("replicas: 6", 'replicas: "6"'),
    ("nvidia.com/gpu: 1", "nvidia.com/GPU: 1"),
    ("restartPolicy: Never", "restartPolicy: never"),
    ("limits:", "Limits:"),
    ("memory: 8Gi", "memroy: 8GiB"),
    ("kind: CronJob", "kind: Cronjob"),
    ("image:", "imgae:"),
    ("metadata:", "metaData:"),
    ("matchLabels", "match_labels"),
]
ENCODINGS = [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_BE, "utf-16-be")]


@settings(max_examples=15, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["notebooks", "train"]), st.sampled_from(ENCODINGS), st.randoms(use_true_random=False))
def test_mistakes_are_undone_byte_for_byte(tmp_path, name, encoding, random):
    lines = (FIXTURES / f"manifests/rename/apps/{name}.yaml").read_text().splitlines()
    right = [
        line + random.choice(["", "", "  # é😀"] if line != "---" else [""]) + random.choice(["\n", "\r\n"])
        for line in lines
    ]
    wrong = list(right)
    for index in range(len(wrong)):
        for mistake in (pair for pair in MISTAKES if pair[0] in wrong[index] and random.random() < 0.5):
            wrong[index] = wrong[index].replace(*mistake)
    before, after = (encoding[0] + "".join(text).encode(encoding[1]) for text in (wrong, right))
    assert fixed(tmp_path, before) == after
