"""`queues` in a spec: what it compiles to, and how workloads are held to it."""

import json

import pytest

from tests.support import findings, generate, objects, run, write

GPU, LABEL = "nvidia.com/gpu", "kueue.x-k8s.io/queue-name"
POOLS = {
    "train": {"accelerator": "nvidia", "nodes": 2, "devices": 8, "taints": ["dedicated=training:NoSchedule"]},
    "general": {"nodes": 2, "cpu": 16, "memory": "64Gi"},
}
BACKENDS = ("kueue", "volcano", "resourceQuota")


def team(*namespaces, **shares):
    return {"namespaces": namespaces, "shares": shares}


def spec(backend="kueue", teams=None, top=None, tool="flux", **queues):
    teams = teams or {"vision": team("ml", train=12), "speech": team("audio", train="25%")}
    delivery = {"tool": tool, "repoURL": "https://git.example.com/a.git", "path": "lab"}
    whole = {
        "gitopsAccel": "v1",
        "name": "lab",
        "kubernetes": "1.34",
        "delivery": delivery,
        "pools": POOLS,
        **(top or {}),
    }
    return json.dumps(whole | {"queues": {"backend": backend, "teams": teams, **queues}}, indent=1)


def by_name(tree, kind):
    return {item["metadata"]["name"]: item.get("spec") for item in objects(tree, kind)}


def quotas(queue):
    (group,) = queue["resourceGroups"]
    return {flavor["name"]: {item.pop("name"): item for item in flavor["resources"]} for flavor in group["flavors"]}


def job(backend, pods, name="vision"):
    container = {"name": "main", "image": "trainer:1", "resources": {"limits": {GPU: pods[1], "cpu": 2}}}
    pod = {"restartPolicy": "Never", "containers": [container]}
    metadata, annotations = {"name": "train", "namespace": "ml"}, {}
    if backend == "kueue" and name:
        metadata["labels"] = {LABEL: name}
    else:
        pod["tolerations"] = [{"operator": "Exists"}]
    if backend == "volcano" and name:
        pod["schedulerName"], annotations = "volcano", {"scheduling.volcano.sh/queue-name": name}
    body = {"parallelism": pods[0], "template": {"metadata": {"annotations": annotations}, "spec": pod}}
    return json.dumps({"apiVersion": "batch/v1", "kind": "Job", "metadata": metadata, "spec": body}, indent=1)


def test_kueue_gets_flavors_and_queues_in_order(tmp_path):
    teams = {"vision": team("ml", "ml-dev", train=12, general="50%"), "speech": team("audio", train="25%")}
    tree = generate(tmp_path, spec(teams=teams, borrowing=True))
    assert by_name(tree, "ResourceFlavor")["train"] == {
        "nodeLabels": {"gitops-accel/pool": "train"},
        "tolerations": [{"key": "dedicated", "operator": "Equal", "value": "training", "effect": "NoSchedule"}],
    }
    vision = by_name(tree, "ClusterQueue")["vision"]
    assert (vision["cohortName"], vision["namespaceSelector"]["matchExpressions"][0]["values"]) == (
        "lab",
        ["ml", "ml-dev"],
    )
    given = quotas(vision)
    assert list(given) == ["general", "train"]
    assert given["train"][GPU] == {"nominalQuota": "12", "borrowingLimit": "4"}
    assert [given["general"][name]["nominalQuota"] for name in ("cpu", "memory", GPU)] == ["16", "64Gi", "0"]
    assert sorted(item["metadata"]["namespace"] for item in objects(tree, "LocalQueue")) == ["audio", "ml", "ml-dev"]
    units = by_name(tree, "Kustomization")
    assert {"name": "lab-kueue"} in units["lab-cluster-queues"]["dependsOn"]
    assert {"name": "lab-cluster-queues"} in units["lab-team-queues"]["dependsOn"]


def test_an_older_kueue_gets_v1beta1(tmp_path):
    tree = generate(tmp_path, spec(borrowing=True, top={"addons": {"kueue": {"version": "0.14.1", "install": False}}}))
    queues = objects(tree, "ClusterQueue")
    assert {(item["apiVersion"], item["spec"]["cohort"]) for item in queues} == {("kueue.x-k8s.io/v1beta1", "lab")}
    assert "kueue" not in by_name(tree, "HelmRelease")


def test_a_count_is_of_physical_devices(tmp_path):
    pools = {"train": {"accelerator": "nvidia", "nodes": 2, "devices": 8, "timeSlicing": {"replicas": 4}}}
    tree = generate(tmp_path, spec("resourceQuota", top={"pools": pools}))
    assert by_name(tree, "ResourceQuota") == {
        "vision-devices": {"hard": {f"requests.{GPU}": "48"}},
        "speech-devices": {"hard": {f"requests.{GPU}": "16"}},
    }


@pytest.mark.parametrize(("borrowing", "most"), [(False, "4"), (True, "16")])
def test_volcano_gets_queues(tmp_path, borrowing, most):
    tree = generate(tmp_path, spec("volcano", borrowing=borrowing))
    assert by_name(tree, "Queue")["speech"] == {"weight": 25, "reclaimable": borrowing, "capability": {GPU: most}}
    assert "volcano" in by_name(tree, "HelmRelease")


@pytest.mark.parametrize("tool", ["flux", "argocd", "helm"])
@pytest.mark.parametrize("backend", BACKENDS)
def test_teams_namespaces_are_left_alone(tmp_path, backend, tool):
    write(tmp_path, {"cluster.yaml": spec(backend, tool=tool)})
    result = run("generate", "cluster.yaml", "-o", "out", cwd=tmp_path)
    assert (result.code, result.out) == (0, "")
    made = by_name(tmp_path / "out", "Namespace")
    assert made
    assert not {"ml", "audio"} & made.keys()


def test_a_teams_namespace_stays_theirs_when_a_component_shares_it(tmp_path):
    tree = generate(tmp_path, spec(top={"accelerators": {"nvidia": {"test": {"namespace": "ml"}}}}))
    assert {item["metadata"]["namespace"] for item in objects(tree, "Job")} == {"ml"}
    assert "ml" not in by_name(tree, "Namespace")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (spec(teams={"a": team("a", train=17)}), "the shares of pool train add up to 17 of its 16 devices"),
        (spec(teams={"a": team("a", general="101%")}), "the shares of pool general add up to 101.0%"),
        (spec(teams={"a": team("a", trian=1)}), "there is no pool trian"),
        (spec(teams={"a": team("a", train="5%")}), "5% of pool train rounds down to nothing"),
        (spec(teams={"a": team("a", general=1)}), "pool general has no devices to count"),
        (spec(teams={"../a": team("a", train=1)}), "a team's name must hold only"),
        (spec(teams={"a": team("a", train=1), "b": team("a", train=1)}), "the namespace a belongs to team a already"),
        (spec(teams={"a": team("kube-system", train=1)}), "Kueue queues nothing in kube-system"),
        (spec("volcano", {"root": team("a", train=1)}), "the queue root is Volcano's own"),
        (spec("resourceQuota", {"a": team("a", "b", train=1)}), "a ResourceQuota counts one namespace"),
        (spec("resourceQuota", borrowing=True), "a ResourceQuota cannot borrow"),
        *((spec(teams={"a": team("a", train=junk)}), "") for junk in (0, 1.5, "4", "half", True, [1])),
    ],
    ids=lambda value: value if len(value) < 80 else "spec",
)
def test_mistakes_in_the_spec(tmp_path, text, message):
    (found,) = findings(tmp_path, text)
    assert found["severity"] == "error"
    assert found["message"].startswith(message)


@pytest.mark.parametrize(
    ("backend", "rule"),
    list(zip(BACKENDS, ("kueue-exceeds-quota", "volcano-queue-capability", "exceeds-quota"), strict=True)),
)
def test_workloads_are_held_to_their_teams_share(tmp_path, backend, rule):
    text = spec(backend, {"vision": team("ml", train=4)})
    assert findings(tmp_path, job(backend, (1, 4)), spec=text) == []
    (found,) = findings(tmp_path, job(backend, (1, 5)), spec=text)
    assert (found["rule"], found["severity"], found["path"]) == (rule, "error", "input.yaml")
    assert "cluster.yaml:" in found["hint"]


@pytest.mark.parametrize("backend", BACKENDS)
def test_the_generated_tree_may_be_among_the_inputs(tmp_path, backend):
    text = spec(backend, {"vision": team("ml", train=4)}, tool="helm")
    generate(tmp_path, text)
    write(tmp_path, {"job.yaml": job(backend, (1, 5))})
    result = run("validate", "out", "job.yaml", "--spec", "cluster.yaml", "--format", "json", cwd=tmp_path)
    assert [(item["path"], item["severity"]) for item in json.loads(result.out)["findings"]] == [("job.yaml", "error")]


def test_patches_count_for_workloads_too(tmp_path):
    patch = {"kind": "ResourceQuota", "spec": {"hard": {"requests.cpu": "1"}}}
    (found,) = findings(tmp_path, job("resourceQuota", (1, 1)), spec=spec("resourceQuota", patches=[patch]))
    assert found["message"] == "one pod needs 2 requests.cpu, but ResourceQuota vision-devices allows 1"


@pytest.mark.parametrize("backend", ["kueue", "volcano"])
def test_a_workload_outside_its_queue(tmp_path, backend):
    (found,) = findings(tmp_path, job(backend, (1, 1), name=None), spec=spec(backend))
    assert found["message"] == f"Job train takes {GPU} outside the queue of team vision"


def test_another_teams_queue_is_out_of_reach(tmp_path):
    (found,) = findings(tmp_path, job("kueue", (1, 1), name="speech"), spec=spec())
    assert (found["message"], found["hint"]) == ("the files have no LocalQueue speech in namespace ml", "use vision")


def test_plan_follows_the_flavor(tmp_path):
    pools = POOLS | {"infer": {"accelerator": "nvidia", "nodes": 3, "devices": 4}}
    write(tmp_path, {"cluster.yaml": spec(top={"pools": pools}), "job.yaml": job("kueue", (1, 4))})
    result = run("plan", "job.yaml", "--spec", "cluster.yaml", "--format", "json", cwd=tmp_path)
    assert [item["fit"] for item in json.loads(result.out)["workloads"]] == [4]
