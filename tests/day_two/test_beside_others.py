import pytest

from gitops_accel.delivery.controller import Controller
from tests.delivery.sample import spec_for
from tests.support import FIXTURES, findings, generate, load, objects, run

GIT = 'repoURL: "https://git.example.com/lab.git", path: lab'
GPU = "accelerator: nvidia, model: NVIDIA-L4, devices: 1"


def spec(delivery, more="", pools=f"gpu: {{{GPU}, nodes: 1}}"):
    return f'gitopsAccel: v1\nname: lab\nkubernetes: "1.34"\ndelivery: {{{delivery}}}\npools: {{{pools}}}\n{more}\n'


def named(tree, kind):
    return {item["metadata"]["name"]: item for item in objects(tree, kind)}


def pools_tested(folder):
    return sorted(job["metadata"]["labels"]["gitops-accel/pool"] for job in objects(folder, "Job"))


def test_one_hub_serves_two_clusters(tmp_path):
    seen = []
    for name, cluster in (("lab", {"name": "lab"}), ("lab-amd", {"server": "https://lab-amd.example.com:6443"})):
        tree = tmp_path / "clusters" / name
        assert run("generate", FIXTURES / "day-two" / "hub" / f"{name}.yaml", "-o", tree).code == 0
        apps, (project,) = named(tree, "Application"), objects(tree, "AppProject")
        seen += [*apps, f"project {project['metadata']['name']}"]
        assert all(app["spec"]["destination"] in project["spec"]["destinations"] for app in apps.values())
        root = apps.pop(f"{name}.accelerators")
        assert root["spec"]["destination"] == {"server": "https://kubernetes.default.svc", "namespace": "argocd"}
        for app in apps.values():
            assert {key: value for key, value in app["spec"]["destination"].items() if key != "namespace"} == cluster
        assert objects(tree, "ConfigMap") == []
    assert len(seen) == len(set(seen))
    result = run("validate", "clusters", "--strict", cwd=tmp_path)
    assert result.code == 0, result.out


def test_names_on_a_hub_cannot_run_together():
    def name(cluster, component):
        return Controller(spec_for("argocd", destination={"name": "x"})._replace(name=cluster)).name_of(component)

    assert name("lab", "amd-tests") != name("lab-amd", "tests")
    long = {name("c" * 62 + end, "d" * 63) for end in "ab"}
    assert [len(item) for item in long] == [63, 63]


def test_an_existing_project_is_described_and_left_alone(tmp_path):
    (own,) = objects(generate(tmp_path / "own", spec(f"tool: argocd, {GIT}")), "AppProject")
    tree = generate(tmp_path, spec(f"tool: argocd, {GIT}, project: platform"))
    assert objects(tree, "AppProject") == []
    assert {app["spec"]["project"] for app in objects(tree, "Application")} == {"platform"}
    readme = (tree / "README.md").read_text()
    assert "appprojects" not in readme
    block = next(part for part in readme.split("\n\n") if "sourceRepos" in part)
    (tmp_path / "allowed.yaml").write_text(block)
    assert load(tmp_path / "allowed.yaml") == [own["spec"]]


def test_an_existing_flux_source(tmp_path):
    tree = generate(tmp_path, spec("tool: flux, path: lab, source: {kind: OCIRepository, name: fleet, namespace: ops}"))
    assert objects(tree, "GitRepository") == []
    sources = [item["spec"]["sourceRef"] for item in objects(tree, "Kustomization")]
    assert sources == [{"kind": "OCIRepository", "name": "fleet", "namespace": "ops"}] * 4


def test_flux_waits_for_the_users_apps(tmp_path):
    more = "accelerators: {amd: {dependsOn: [ops/drivers]}}\naddons: {nfd: {install: false, dependsOn: [discovery]}}"
    pools = f"gpu: {{{GPU}, nodes: 1}}, mi: {{accelerator: amd, nodes: 1, devices: 8}}"
    syncs = named(generate(tmp_path, spec(f"tool: flux, {GIT}, dependsOn: [network]", more, pools)), "Kustomization")

    def waiting(**app):
        return {name for name, item in syncs.items() if app in item["spec"].get("dependsOn", [])}

    assert waiting(name="network") == {"lab-namespaces"}
    assert waiting(name="lab-namespaces") == syncs.keys() - {"lab-namespaces", "lab-accelerators"}
    assert waiting(name="drivers", namespace="ops") == {name for name in syncs if "amd" in name}
    assert waiting(name="discovery") == {"lab-amd-gpu-operator", "lab-gpu-operator"}


def waves_in(tree):
    apps = named(tree / "sync", "Application")
    return {name: int(app["metadata"]["annotations"]["argocd.argoproj.io/sync-wave"]) for name, app in apps.items()}


def test_argocd_waits_in_the_wave_before_what_depends(tmp_path):
    pools = f"gpu: {{{GPU}, nodes: 1}}, amd: {{accelerator: amd, model: MI300X, nodes: 1, devices: 8}}"
    text = spec(f"tool: argocd, {GIT}, dependsOn: [network]", "accelerators: {nvidia: {dependsOn: [drivers]}}", pools)
    assert findings(tmp_path, text) == []
    waves = waves_in(generate(tmp_path, text))
    assert waves["lab-wait-for-network"] < waves["lab-nfd"] < waves["lab-gpu-operator"]
    # So `drivers` may itself need Node Feature Discovery.
    assert waves["lab-wait-for-drivers"] == waves["lab-nfd"]


def test_the_wait_runs_on_the_hub_from_the_mirror_and_is_renamed_when_it_changes(tmp_path):
    text = spec(f"tool: argocd, {GIT}, destination: {{name: lab}}, dependsOn: [ops/network]")
    names = set()
    for more, registry in (("", "registry.k8s.io"), ("registryMirror: mirror.example.com", "mirror.example.com")):
        tree = generate(tmp_path, text + more)
        (app,) = [item for name, item in named(tree, "Application").items() if "wait-for" in name]
        assert app["spec"]["destination"] == {"server": "https://kubernetes.default.svc", "namespace": "argocd"}
        assert (
            app["spec"]["destination"] | {"namespace": "ops"} in objects(tree, "AppProject")[0]["spec"]["destinations"]
        )
        (job,) = [item for name, item in named(tree, "Job").items() if "wait-for" in name]
        image = job["spec"]["template"]["spec"]["containers"][0]["image"]
        assert image.startswith(registry)
        assert image in (tree / "images.txt").read_text().split()
        assert not {"ops", "argocd"} & named(tree, "Namespace").keys()
        names.add(job["metadata"]["name"])
    assert len(names) == 2


@pytest.mark.parametrize(
    ("delivery", "message"),
    [
        (f"tool: flux, {GIT}, project: x", "delivery.project is for Argo CD only"),
        ("tool: helm, source: {name: x}", "delivery.source is for Flux only"),
        ("tool: flux, source: {name: x}", "delivery.source needs delivery.path"),
        (f"tool: argocd, {GIT}, destination: {{name: a, server: 'https://a'}}", "has both server and name"),
        (f"tool: flux, {GIT}, dependsOn: [lab-nvidia-tests]", "lab-nvidia-tests is part of this tree"),
        (f"tool: flux, {GIT}, dependsOn: ['a; b']", "a name, or namespace/name"),
        (f"tool: argocd, {GIT}, destination: {{}}", "delivery.destination"),
    ],
)
def test_mistakes(tmp_path, delivery, message):
    (found,) = [item for item in findings(tmp_path, spec(delivery)) if item["rule"] == "invalid-spec"]
    assert message in found["message"] + found["hint"]


@pytest.mark.parametrize("delivery", ["tool: helm", f"tool: flux, {GIT}", f"tool: argocd, {GIT}"])
def test_each_pool_has_its_mode(tmp_path, delivery):
    pools = f"a: {{{GPU}, nodes: 1, tests: sync}}, b: {{{GPU}, nodes: 0}}, c: {{{GPU}, nodes: 1, tests: none}}"
    tree = generate(tmp_path, spec(delivery, "tests: on-demand", pools))
    assert pools_tested(tree / "components") == ["a"]
    assert pools_tested(tree / "on-demand-tests") == ["b"]
    naming = [path.name for path in tree.rglob("*") if path.is_file() and "on-demand-tests" in path.read_text()]
    assert sorted(naming) == [".gitops-accel.lock", "README.md"]
    assert "    kubectl apply -k on-demand-tests/b\n" in (tree / "README.md").read_text()


@pytest.mark.parametrize("mode", ["on-demand", "none"])
def test_every_accelerator_obeys_the_mode(tmp_path, mode):
    text = (FIXTURES / "specs" / "everything.yaml").read_text()
    tree = generate(tmp_path, f"{text}\ntests: {mode}\n")
    assert list(tree.glob("components/*-tests")) == []
    assert (tree / "on-demand-tests").exists() == ("## Read the tests" in (tree / "README.md").read_text())
    assert (tree / "on-demand-tests").exists() == (mode == "on-demand")


def test_no_tests_means_no_test_image(tmp_path):
    (job,) = objects(generate(tmp_path / "sync", spec("tool: helm")), "Job")
    image = job["spec"]["template"]["spec"]["containers"][0]["image"]
    assert image not in (generate(tmp_path, spec("tool: helm", "tests: none")) / "images.txt").read_text()


def test_a_pending_test_holds_nothing_up(tmp_path):
    syncs = named(generate(tmp_path / "flux", spec(f"tool: flux, {GIT}")), "Kustomization")
    waiting = {name for name, item in syncs.items() if item["spec"].get("wait")}
    assert waiting == syncs.keys() - {"lab-accelerators", "lab-nvidia-tests"}
    apps = named(generate(tmp_path / "argocd", spec(f"tool: argocd, {GIT}")), "Application")
    test = apps["lab-nvidia-tests"]["metadata"]
    assert "labels" not in test
    assert test["annotations"]["argocd.argoproj.io/ignore-healthcheck"] == "true"
