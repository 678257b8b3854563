"""Each command that writes. A scenario sets a folder up, and gives the command and the one that follows a fault."""

import json

from tests.support import run, write

HEAD = 'gitopsAccel: v1\nname: lab\nkubernetes: "1.34"\n'
FLUX = 'delivery: {tool: flux, repoURL: "https://git.example.com/fleet.git", path: out}\n'
PLAIN = f"{HEAD}delivery: {{tool: helm}}\npools:\n  system: {{nodes: 1}}\n"
POD = "apiVersion: v1\nkind: Pod\nmetadata: {name: %s}\nspec:\n  contianers: [{name: a, image: 'a:1'}]\n"
OLD_CHART = "v25.10.1"


def sliced(replicas, more=""):
    pool = f"{{accelerator: nvidia, model: NVIDIA-L4, nodes: 1, devices: 1, timeSlicing: {{replicas: {replicas}}}}}"
    return f"{HEAD}{FLUX}pools:\n  l4: {pool}\n{more}"


def command(folder, *arguments):
    return lambda: run(*arguments, cwd=folder).code


def generating(folder, spec, *flags):
    write(folder, {(name := f"spec-{len(list(folder.glob('spec-*')))}.yaml"): spec})
    return command(folder, "generate", name, "-o", "out", *flags)


def first(folder):
    return generating(folder, sliced(2)), None


def change(folder):
    assert generating(folder, sliced(2, "  old: {nodes: [a], labels: {a: b}}\n"))() == 0
    write(folder, {"out/mine.txt": "mine"})
    return generating(folder, sliced(4, "  new: {nodes: [b], labels: {a: c}}\n")), None


def another_spec_next(folder):
    return change(folder)[0], generating(folder, sliced(8))


def staged(folder):
    arc = "  arc: {accelerator: intel-gpu, driver: xe, nodes: 1, devices: 2}\n"
    assert generating(folder, f"{HEAD}{FLUX}pools:\n{arc}")() == 0
    job = generating(folder, f"{HEAD}{FLUX}pools:\n  system: {{nodes: 1}}\n", "--staged")
    assert job() == 0
    return job, None


def upgrade(folder):
    assert generating(folder, sliced(2, f"accelerators: {{nvidia: {{version: {OLD_CHART}}}}}\n"))() == 0
    plain = generating(folder, sliced(4))
    assert plain() == 0
    assert OLD_CHART in (folder / "out/gitops-accel.record").read_text()
    return generating(folder, sliced(4), "--upgrade"), plain


def fleet(folder):
    clusters = {name: {"spec": "spec.yaml", "output": f"clusters/{name}"} for name in "abcd"}
    write(folder, {"spec.yaml": PLAIN, ".gitops-accel.yaml": json.dumps({"clusters": clusters})})
    return command(folder, "generate"), None


def fix(folder):
    write(folder, {name: POD % name[-6] for name in ("a.yaml", "b.yaml", "apps/c.yaml")})
    return command(folder, "validate", "--fix"), None


def init(folder):
    write(folder, {".pre-commit-config.yaml": "# mine\nrepos: []\n", ".gitlab-ci.yml": "mine: {script: [make]}\n"})
    companions = [word for name in ("pre-commit", "github", "gitlab") for word in ("--with", name)]
    return command(folder, "init", "tpu", "--name", "lab", "--tool", "helm", *companions), None


def baseline(folder):
    job = command(folder, "validate", "--baseline", "accepted.json", "--write-baseline")
    write(folder, {"a.yaml": POD % "a"})
    assert job() == 0
    write(folder, {"b.yaml": POD % "b"})
    return job, None


def report(folder):
    write(folder, {"a.yaml": POD % "a", "findings.sarif": "the last run's"})
    return command(folder, "validate", "a.yaml", "--report", "sarif=findings.sarif"), None


SCENARIOS = (first, change, another_spec_next, staged, upgrade, fleet, fix, init, baseline, report)
