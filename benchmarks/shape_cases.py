"""Inputs to spoil, which between them reach every command and rule."""

from functools import cache
from typing import NamedTuple

from gitops_accel.cli.arguments import FORMATS
from gitops_accel.pipeline.rule_index import rule_texts
from gitops_accel.report.rules import explanation
from tests.support import FIXTURES, ROOT

CONFIG = ".gitops-accel.yaml"
SETTINGS = """
clusters:
  lab: {paths: [apps], spec: cluster.yaml, overlays: [overlay.yaml], output: out}
  live: {paths: ["app*"], nodes: nodes.yaml, kubeVersion: "1.33"}
exclude: ["**/testdata"]
crds: [crds]
severity: {untolerated-taint: warning, rollout-needs-spare: "off"}
baseline: baseline.json
noInlineSuppression: [policy-*]
suppressions:
  - {rule: policy-registry, path: "apps/**", object: "*/Job/*", reason: agreed}
policy:
  everyone: {exceptNamespaces: [flux], allowedRegistries: [example.com], pinImages: tag, forbidDeviceBypass: true}
  students: {namespaces: ["*"], clusters: [lab], appliesTo: devices, severity: warning, message: Ask.,
    allowedPools: [notebooks], exceptWorkloads: [Job/a], requiredLabels: [owner],
    maxDevicesPerPod: 1, maxDevicesPerNamespace: {nvidia.com/gpu: 4}}
workloads:
  example.com/Trainer:
    - {template: spec.leader, role: leader}
    - {each: "spec.groups[]", template: template, roleFrom: name, replicas: [count, /spec.copies]}
"""
TRAINER = """
apiVersion: example.com/v1
kind: Trainer
metadata: {name: a, annotations: {gitops-accel/ignore: policy-labels -- agreed}}
spec:
  copies: 2
  leader: &pod {spec: {containers: [{name: a, image: "a:1", resources: {limits: {nvidia.com/gpu: 2}}}]}}
  groups: [{name: workers, count: 2, template: *pod}]
"""
OVERLAY = "pools: {train: {nodes: 3, labels: {team: a}}}\n"


class Case(NamedTuple):
    # What is spoilt. Each group gets its share of the runs.
    group: str
    name: str
    files: dict
    targets: list
    commands: list
    # A command that writes further files first.
    prepare: str = ""


def _read(folder, prefix=""):
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def _validate(arguments):
    return [*(f"validate {arguments} --format {name}" for name in FORMATS), f"validate {arguments} --diff"]


def _plan(arguments):
    return [f"plan {arguments} --format {name}" for name in ("text", "json", "nodes", "html")]


def _diff(arguments):
    return [f"diff {arguments} --format {name}" for name in ("text", "json", "markdown")]


def _spec_case(name, files, inputs=""):
    commands = ["generate cluster.yaml -o out", "validate cluster.yaml"] * 3
    commands += _plan(f"{inputs} --spec cluster.yaml") + _diff(f"old.yaml cluster.yaml {inputs}")
    commands += [f"validate {inputs} --spec cluster.yaml"] * 2 if inputs else []
    return Case("spec", name, {"old.yaml": files["cluster.yaml"]} | files, ["cluster.yaml"], commands)


def _nodes_case(name, files, inputs):
    commands = ["init --from-nodes nodes.yaml -o new.yaml", f"validate {inputs} --nodes nodes.yaml"] * 4
    commands += _plan(f"{inputs} --nodes nodes.yaml") + _diff(f"old.yaml nodes.yaml {inputs}")
    return Case("nodes", name, files | {"old.yaml": files["nodes.yaml"]}, ["nodes.yaml"], commands)


def _example_cases(name, example, text):
    files, arguments = {**example.files, example.file: text}, " ".join(example.arguments[1:])
    if "gitopsAccel:" in text:
        yield _spec_case(name, files | {"cluster.yaml": text})
        return
    commands = _validate(arguments)
    inputs = arguments.partition(" --")[0]
    for flag, model, case in (("--spec", "cluster.yaml", _spec_case), ("--nodes", "nodes.yaml", _nodes_case)):
        if f"{flag} {model}" in arguments:
            commands += _plan(arguments) + _diff(f"{model} {model} {inputs}")[:1]
            yield case(name, files, inputs)
    if CONFIG in files:
        yield Case("config", name, files, [CONFIG], commands)
    targets = [
        it for it in files if it.endswith((".yaml", ".json")) and it not in ("cluster.yaml", "nodes.yaml", CONFIG)
    ]
    if targets:
        yield Case(
            "tree" if inputs == "." or "kustomization.yaml" in inputs else "objects", name, files, targets, commands
        )


def _examples():
    for rule, text in sorted(rule_texts().items()):
        if (example := explanation(rule, text).example) and example.arguments[0] == "validate":
            yield from _example_cases(f"{rule}, wrong", example, example.wrong)
            yield from _example_cases(f"{rule}, right", example, example.right)


def _generated(name, spec):
    tree, files = _read(FIXTURES / "generated" / name), {"cluster.yaml": spec}
    manifests = {path: text for path, text in tree.items() if path.endswith(".yaml") and "kustomization.y" not in path}
    files["input.yaml"] = "\n---\n".join(text for text in manifests.values() if "\nkind: " in text)
    yield _spec_case(name, files, "input.yaml")
    commands = _validate("input.yaml --spec cluster.yaml") + _plan("input.yaml --spec cluster.yaml")
    yield Case("objects", name, files, ["input.yaml"], [*commands, *_validate("input.yaml")[:4]])
    yield _nodes_case(name, files | {"nodes.yaml": ""}, "input.yaml")._replace(
        prepare="plan --spec cluster.yaml --format nodes > nodes.yaml old.yaml"
    )
    for path, text in manifests.items():
        if "\nkind: HelmRelease" in text or ("\nkind: Application" in text and " chart: " in text):
            yield Case("release", f"{name}/{path}", {"a.yaml": text}, ["a.yaml"], ["init --from-release a.yaml"])
    commands = [f"generate cluster.yaml -o out {flag}" for flag in ("", "--check", "--upgrade", "--staged")]
    commands += ["plan --spec cluster.yaml --tree out", "diff cluster.yaml cluster.yaml --tree out --upgrade"]
    stored = ["out/gitops-accel.record", "out/.gitops-accel.lock"]
    yield Case("stored", name, {"cluster.yaml": spec}, stored, commands, "generate cluster.yaml -o out")


def _fixtures():
    for name, spec in _read(FIXTURES / "specs").items():
        yield from _generated(name.removesuffix(".yaml"), spec)
    days = _read(FIXTURES / "day-two")
    for name, text in days.items():
        if "gitopsAccel:" in text:
            before = days[name.replace("after", "before")]
            yield _spec_case(name, {"cluster.yaml": text, "old.yaml": before})
    files = {"cluster.yaml": days["remove/after.yaml"], "old.yaml": days["remove/before.yaml"]}
    commands = ["generate cluster.yaml -o out --staged", "generate cluster.yaml -o out"]
    stored = ["out/gitops-accel.record", "out/.gitops-accel.lock"]
    yield Case("stored", "remove", files, stored, commands, "generate old.yaml -o out")
    files = _read(FIXTURES / "day-two" / "adopt")
    yield Case("release", "adopt", files, list(files), ["init --from-release release.yaml --from-nodes nodes.yaml"])

    files = _read(FIXTURES / "plan") | {"cluster.yaml": _read(FIXTURES / "manifests")["rename/after.yaml"]}
    apps = [name for name in files if name.startswith("apps/")]
    yield _nodes_case("plan", files, "apps")
    commands = _plan("apps --nodes nodes.yaml") + _diff("nodes.yaml cluster.yaml apps")
    yield Case("objects", "plan", files, apps, commands + _validate("apps --nodes nodes.yaml"))
    files |= {CONFIG: SETTINGS, "overlay.yaml": OVERLAY, "apps/trainer.yaml": TRAINER}
    files["crds/widget.yaml"] = (ROOT / "tests/rules/custom/widget-crd.yaml").read_text(encoding="utf-8")
    commands, prepare = [*_validate(""), "generate --check", *_plan("apps --cluster lab")], "validate --write-baseline"
    for _ in range(8):
        yield Case("config", "settings", files, [CONFIG], commands, prepare)
        yield Case("spec", "overlay", files, ["overlay.yaml"], commands, prepare)
        yield Case("stored", "baseline", files, ["baseline.json"], ["validate", prepare], prepare)
        yield Case("objects", "policy", files, [*apps, "apps/trainer.yaml"], commands, prepare)

    files = _read(FIXTURES / "repository")
    for name in files:
        if name.endswith((".yaml", ".json")) and "/templates/" not in name:
            cluster = "serving" if "serving" in name or "charts" in name else "research"
            folders = " ".join(f"{top}/{cluster}" for top in ("clusters", "platform", "apps"))
            yield Case("tree", "repository", files, [name], _validate(folders))


def _test_inputs():
    model = {"nodes.yaml": _read(FIXTURES / "plan")["nodes.yaml"]}
    for folder in ("differential/seeds", "rules/builtin", "rules/custom", "admission"):
        paths = sorted((ROOT / "tests" / folder).glob("*.yaml"))
        texts = [path.read_text(encoding="utf-8") for path in paths]
        for text in ["\n---\n".join(texts)] if folder == "rules/custom" else texts:
            commands = _validate("a.yaml") + _validate("a.yaml --nodes nodes.yaml")
            yield from [Case("objects", folder, model | {"a.yaml": text}, ["a.yaml"], commands)] * 4


@cache
def all_cases():
    return [*_examples(), *_fixtures(), *_test_inputs()]
