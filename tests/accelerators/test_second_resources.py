import json

import pytest

from tests.accelerators.fit_support import pod, spec
from tests.support import findings, generate, objects, plan, run

RDMA = "rdma/hca"
GPU = "nvidia.com/gpu"
GPUS = {
    "accelerator": "nvidia",
    "model": "NVIDIA-A100-SXM4-80GB",
    "nodes": 2,
    "devices": 8,
    "taints": ["gpu=a:NoSchedule"],
}
TEST = {"image": "busybox:1.37", "command": ["ls", "/dev/infiniband"]}
PLUGIN = {"resources": {RDMA: 4}, "image": "example.com/rdma:1", "labels": {"example.com/rdma": "yes"}, "test": TEST}


def with_plugin(plugin=PLUGIN, **pools):
    return spec(accelerators={"custom": {"plugins": {"rdma": plugin}}}, **pools)


def with_queues(text, backend, shares):
    queues = {"backend": backend, "teams": {"vision": {"namespaces": ["vision"], "shares": shares}}}
    return f"{text}queues: {json.dumps(queues)}\n"


def test_stated_resources_enter_the_model_and_install_nothing(tmp_path):
    text = spec(gpus=GPUS | {"resources": {RDMA: 2, "rdma/off": 0}}, plain={"nodes": 1, "resources": {RDMA: 1}})
    pools = plan(tmp_path, text)
    assert (pools["gpus"]["allocatable"], pools["plain"]["allocatable"]) == ({GPU: "8", RDMA: "2"}, {RDMA: "1"})
    assert RDMA in run("plan", "--spec", "cluster.yaml", "--format", "nodes", cwd=tmp_path).out
    assert RDMA not in str(objects(generate(tmp_path, text)))


@pytest.mark.parametrize(("count", "errors"), [(2, 0), (3, 1)])
def test_pods_are_fitted_to_both(tmp_path, count, errors):
    text = spec(gpus=GPUS | {"taints": [], "resources": {RDMA: 2}})
    found = findings(tmp_path, pod({GPU: 8, RDMA: count}), spec=text)
    assert [RDMA in item["message"] for item in found if item["severity"] == "error"] == [True] * errors


def test_a_plugin_is_installed_and_tested_beside_the_accelerator(tmp_path):
    text = with_plugin(fast=GPUS | {"plugins": ["rdma"], "resources": {RDMA: 63}}, slow=GPUS)
    assert findings(tmp_path, text) == []
    pools = plan(tmp_path, text)
    assert (pools["fast"]["allocatable"], pools["slow"]["allocatable"]) == ({GPU: "8", RDMA: "63"}, {GPU: "8"})
    assert pools["fast"]["labels"]["example.com/rdma"] == "yes"
    tree = generate(tmp_path, text)
    (daemon,) = (item["spec"]["template"]["spec"] for item in objects(tree, "DaemonSet"))
    (term,) = daemon["affinity"]["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"]["nodeSelectorTerms"]
    assert (term["matchExpressions"][0]["values"], daemon["tolerations"][0]["key"]) == (["fast"], "gpu")
    pods = [job["spec"]["template"]["spec"] for job in objects(tree, "Job")]
    tested = {(*item["nodeSelector"].values(), *item["containers"][0]["resources"]["limits"]) for item in pods}
    assert tested == {("fast", GPU), ("slow", GPU), ("fast", RDMA)}


@pytest.mark.parametrize(
    ("plugin", "pool", "rule"),
    [
        ({"resources": {GPU: 1}}, {}, "pool-resource-conflict"),
        ({"resources": {"nvidia.com/mig-1g.10gb": 1}}, {}, "pool-resource-conflict"),
        ({"labels": {"nvidia.com/gpu.count": "1"}}, {}, "pool-resource-conflict"),
        ({}, {"resources": {GPU: 4}}, "pool-resource-conflict"),
        ({}, {"resources": {"cpu": 4}}, "invalid-spec"),
        ({}, {"resources": {RDMA: -1}}, "invalid-spec"),
        ({}, {"resources": [RDMA]}, "invalid-spec"),
        ({}, {"labels": {"example.com/rdma": "no"}}, "invalid-spec"),
        ({}, {"resources": {"rdma/hcaa": 1}}, "custom-plugin-unknown"),
        ({}, {"plugins": ["rdma", "other"]}, "custom-plugin-unknown"),
    ],
)
def test_each_mistake_gives_one_finding(tmp_path, plugin, pool, rule):
    text = with_plugin(PLUGIN | plugin, gpus=GPUS | {"plugins": ["rdma"]} | pool)
    assert [item["rule"] for item in findings(tmp_path, text)] == [rule]


def test_queues_do_not_limit_a_second_resource(tmp_path):
    text = spec(gpus=GPUS | {"resources": {RDMA: 1}})
    (quota,) = objects(generate(tmp_path / "a", with_queues(text, "resourceQuota", {"gpus": 2})), "ResourceQuota")
    assert quota["spec"]["hard"] == {f"requests.{GPU}": "2"}
    (queue,) = objects(generate(tmp_path / "b", with_queues(text, "kueue", {"gpus": 2})), "ClusterQueue")
    quotas = {
        item["name"]: item["nominalQuota"] for item in queue["spec"]["resourceGroups"][0]["flavors"][0]["resources"]
    }
    assert (quotas[GPU], quotas[RDMA]) == ("2", "1000000000000")


def test_queues_say_that_they_cannot_share_a_dra_pool(tmp_path):
    plain = {"nodes": 1, "cpu": 8, "memory": "8Gi"}
    text = spec(accelerators={"nvidia": {"mode": "dra"}}, gpus=GPUS | {"resources": {RDMA: 1}}, plain=plain)
    found = findings(tmp_path, with_queues(text, "kueue", {"gpus": 2}))
    assert [item["message"] for item in found if item["severity"] == "error"] == [
        "queues cannot share pool gpus: its devices are claimed through DRA, which they do not count"
    ]
    readme = (generate(tmp_path, with_queues(text, "kueue", {"plain": "50%"})) / "README.md").read_text()
    assert "No share limits the devices of `gpus`" in readme
