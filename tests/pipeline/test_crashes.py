"""A check that crashes gives one finding that nothing can hide, and the others go on."""

import json
import os
import subprocess
from importlib import import_module

import pytest

from gitops_accel.core.check import Checks
from gitops_accel.core.finding import warning
from gitops_accel.core.hooks import Cap
from gitops_accel.pipeline import registry
from gitops_accel.pipeline.checking import fleet
from tests.e2e.programs import find_program
from tests.scheduling.builders import listed, node
from tests.support import run, write

POD = """\
apiVersion: v1
kind: Pod
metadata: {name: %s}
spec:
  schedulerName: ours
  containers: [{name: main, image: "a:1", resources: {limits: {cpu: %s}}}]
"""
RELEASE = """\
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: %s}
spec: {interval: 1h, chartRef: {kind: OCIRepository, name: a}}
"""
SPEC = 'gitopsAccel: v1\nname: a\nkubernetes: "1.34"\ndelivery: {tool: helm}\npools: {cpu: {nodes: 1}}\n'
FILES = {
    "apps/a.yaml": "---\n".join([POD % ("a", 1), POD % ("b", 1), RELEASE % "a", RELEASE % "b"]),
    "apps/large.yaml": POD % ("large", 64),
    "apps/typo.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndatta: {}\n",
    "nodes.yaml": listed(node("a")),
}
OTHERS = {"request-exceeds-node", "unknown-field"}
CRASH = "internal-error"
HOOKS = ("kind", "chart", "workload", "placed", "fit", "exempt", "tolerate", "foresee", "schedulers", "whole")


def broken(*_):
    raise KeyError("hunter2")


@pytest.fixture
def register(monkeypatch, tmp_path):
    """Puts a check before all others of its sort."""
    write(tmp_path, FILES)

    def add(hook, check=broken):
        own = Checks()
        (getattr(own, hook)("*") if hook in ("kind", "chart") else getattr(own, hook))(check)
        checks = Checks(own, registry.all_checks())
        monkeypatch.setattr(registry, "all_checks", lambda: checks)

    return add


def failed(folder, command="validate apps --nodes nodes.yaml"):
    """The one crash of a run, and the rules of its other findings."""
    result = run(*command.split(), "--format", "json", cwd=folder)
    assert result.code == 1 and "hunter2" not in result.out + result.err
    found = json.loads(result.out)["findings"]
    (crash,) = [item for item in found if item["rule"] == CRASH]
    assert crash["severity"] == "error"
    return crash, {item["rule"] for item in found} - {CRASH}


def break_for(monkeypatch, target, is_affected):
    module, _, name = target.rpartition(".")
    real = getattr(import_module(module), name)
    monkeypatch.setattr(target, lambda *args, **named: broken() if is_affected(*args) else real(*args, **named))


@pytest.mark.parametrize("hook", HOOKS)
def test_a_crash_is_one_finding_and_the_others_go_on(hook, register, tmp_path):
    register(hook)
    crash, rules = failed(tmp_path)
    assert crash["message"].startswith(f"the check {__name__}.broken crashed: KeyError at ")
    assert rules >= OTHERS


@pytest.mark.parametrize("hook", ["fit", "exempt", "tolerate", "foresee"])
@pytest.mark.parametrize("command", ["plan apps --nodes nodes.yaml", "diff nodes.yaml nodes.yaml apps"])
def test_a_hook_fails_plan_and_diff(hook, command, register, tmp_path):
    register(hook)
    failed(tmp_path, command)


def test_a_crash_fails_a_printed_node_list(register, tmp_path):
    register("foresee")
    result = run("plan", "apps", "--nodes", "nodes.yaml", "--format", "nodes", cwd=tmp_path)
    assert result.code == 1 and "kind: Node" in result.out and f"error[{CRASH}]" in result.err


def test_what_a_check_found_before_is_kept(register, tmp_path):
    def half(item, context):
        yield warning("unused-setting", item.root, "first", "none")
        broken()

    register("kind", half)
    assert "unused-setting" in failed(tmp_path)[1]


def test_what_a_hook_said_before_is_kept(register, tmp_path):
    def half(*_):
        yield Cap(per_node=1)
        broken()

    register("fit", half)
    result = run("plan", "apps", "--nodes", "nodes.yaml", "--format", "json", cwd=tmp_path)
    assert [item["fit"] for item in json.loads(result.out)["workloads"]] == [1, 1, 0]


@pytest.mark.parametrize("target", ["pipeline.checking.context.workloads_in", "source.releases._flux_release"])
def test_a_crash_in_reading_one_object_spares_the_rest(target, monkeypatch, tmp_path):
    write(tmp_path, FILES)
    break_for(monkeypatch, f"gitops_accel.{target}", lambda item, *_: item.name == "b")
    crash, rules = failed(tmp_path)
    assert crash["path"] == "apps/a.yaml" and crash["line"] > 1 and rules >= OTHERS


def test_nothing_accepts_a_crash(register, tmp_path):
    register("kind")
    config = f"severity: {{{CRASH}: 'off'}}\nsuppressions: [{{rule: {CRASH}, reason: x}}]\nbaseline: base.json\n"
    pod = f"# gitops-accel: ignore-file {CRASH} -- x\n{POD % ('a', 1)}"
    write(tmp_path, {".gitops-accel.yaml": config, "pod.yaml": pod})
    failed(tmp_path, "validate pod.yaml --write-baseline")
    assert not (tmp_path / "base.json").exists()


def test_a_suppressed_error_does_not_hide_a_crash_in_placing(register, tmp_path):
    register("placed")
    write(tmp_path, {"pod.yaml": f"# gitops-accel: ignore-file unknown-field -- x\n{POD % ('a', 1)}datta: 1\n"})
    failed(tmp_path, "validate pod.yaml --nodes nodes.yaml")


def test_a_placeholder_does_not_excuse_a_crash(register, tmp_path):
    register("chart")
    release = "apiVersion: helm.cattle.io/v1\nkind: HelmChart\nmetadata: {name: a}\nspec: {chart: '${CHART}'}\n"
    write(tmp_path, {"chart.yaml": release})
    failed(tmp_path, "validate chart.yaml")


def test_a_crash_on_what_a_chart_renders(register, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(find_program("helm")), prepend=os.pathsep)
    register("workload")
    chart = "{apiVersion: v2, name: web, version: 1.0.0}"
    write(tmp_path, {"web/Chart.yaml": chart, "web/templates/pod.yaml": POD % ("{{ .Release.Name }}", 1)})
    assert failed(tmp_path, "validate web")[0]["path"] == "web/Chart.yaml"


def test_the_hook_shows_a_crash_in_a_file_that_did_not_change(register, tmp_path):
    register("kind", lambda item, _: broken() if item.kind == "ResourceQuota" else ())
    quota = "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: a}\nspec: {hard: {limits.cpu: 99}}\n"
    write(tmp_path, {"apps/quota.yaml": quota})
    for command in ("init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm a"):
        subprocess.run(["git", *command.split()], cwd=tmp_path, check=True)
    write(tmp_path, {"apps/large.yaml": POD % ("large", 2)})
    assert failed(tmp_path, "validate apps/large.yaml")[0]["path"] == "apps/quota.yaml"


@pytest.fixture
def two_clusters(tmp_path):
    config = """
        clusters:
          bad: {paths: [apps/a.yaml], spec: bad.yaml, output: out/bad}
          good: {paths: [apps/typo.yaml], spec: good.yaml, output: out/good}
        """
    write(tmp_path, FILES | {".gitops-accel.yaml": config, "bad.yaml": SPEC, "good.yaml": SPEC})
    return tmp_path


@pytest.mark.parametrize(
    ("name", "is_affected"),
    [
        ("load_target", lambda target: target.spec == "bad.yaml"),
        ("_compiled", lambda spec, _: spec == "bad.yaml"),
        ("validate_sources", lambda sources, *_: any(item.path == "apps/a.yaml" for item in sources)),
    ],
)
def test_one_cluster_does_not_stop_the_rest_in_validate(name, is_affected, two_clusters, monkeypatch):
    break_for(monkeypatch, f"{fleet.__name__}.{name}", is_affected)
    crash, rules = failed(two_clusters, "validate")
    assert crash["path"] == "bad.yaml" and "unknown-field" in rules


def test_one_cluster_does_not_stop_the_rest_in_generate(two_clusters, monkeypatch):
    break_for(
        monkeypatch, "gitops_accel.pipeline.compiling.configured.compile_spec", lambda spec, *_: spec == "bad.yaml"
    )
    result = run("generate", cwd=two_clusters)
    assert result.code == 1 and result.out.count(f"error[{CRASH}]") == 1 and "bad.yaml:1" in result.out
    assert [path.name for path in (two_clusters / "out").iterdir()] == ["good"]


def test_one_spec_among_the_files_does_not_stop_the_rest(tmp_path, monkeypatch):
    write(tmp_path, FILES | {"apps/cluster.yaml": SPEC})
    monkeypatch.setattr("gitops_accel.pipeline.compiling.generate.lay_out", broken)
    crash, rules = failed(tmp_path)
    assert crash["path"] == "apps/cluster.yaml" and rules >= OTHERS
