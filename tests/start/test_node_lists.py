"""Node lists in the shapes that distributions print."""

import io
import json

import pytest

from tests.start.starting import from_nodes, node
from tests.support import load, run

GPU, TYPE, ZONE = "nvidia.com/gpu", "node.kubernetes.io/instance-type", "topology.kubernetes.io/zone"
NFD = "feature.node.kubernetes.io/"
SIZES = {"cpu": "7910m", "memory": "31048Mi", "pods": 110}
GPU_TAINT = "nvidia.com/gpu=present:NoSchedule"


def only_pool(spec):
    (pool,) = spec["pools"].values()
    return {key: value for key, value in pool.items() if key not in (*SIZES, "nodes", "selector")}


def test_gke(tmp_path):
    def machine(name, pool, zone, labels=(), **rest):
        own = {"cloud.google.com/gke-nodepool": pool, "cloud.google.com/gke-boot-disk": "pd-balanced"}
        own |= {ZONE: zone, "topology.gke.io/zone": zone, "failure-domain.beta.kubernetes.io/zone": zone}
        return node(name, own | dict(labels), kubelet="v1.33.5-gke.1080000", **rest)

    l4 = {"cloud.google.com/gke-accelerator": "nvidia-l4", TYPE: "g2-standard-24", "team": "search"}
    l4 |= {"cloud.google.com/gke-gpu-sharing-strategy": "time-sharing"}
    l4 |= {"cloud.google.com/gke-max-shared-clients-per-gpu": "3"}
    a100 = {"cloud.google.com/gke-accelerator": "nvidia-tesla-a100", TYPE: "a2-highgpu-2g"}
    a100 |= {"cloud.google.com/gke-gpu-partition-size": "1g.5gb"}
    spec, out = from_nodes(
        tmp_path,
        machine("gke-a-1", "default-pool", "zone-a"),
        machine("gke-l4-1", "l4", "zone-a", l4, devices={GPU: 6}, taints=[GPU_TAINT]),
        machine("gke-l4-2", "l4", "zone-b", l4, devices={GPU: 6}, taints=[GPU_TAINT], unschedulable=True),
        machine("gke-l4-3", "l4", "zone-c", l4, taints=[GPU_TAINT, "node.kubernetes.io/not-ready:NoExecute"]),
        machine("gke-mig-1", "mig", "zone-a", a100, devices={GPU: 14}),
    )
    assert (spec["platform"], spec["kubernetes"], list(spec["pools"])) == ("gke", "1.33", ["default-pool", "l4", "mig"])
    selector = {
        "cloud.google.com/gke-accelerator": "nvidia-l4",
        "cloud.google.com/gke-nodepool": "l4",
        "team": "search",
    }
    assert spec["pools"]["l4"] == SIZES | {
        "accelerator": "nvidia",
        "nodes": 3,
        "model": "NVIDIA-L4",
        "devices": 2,
        "timeSlicing": {"replicas": 3},
        "selector": selector,
        "taints": [GPU_TAINT],
    }
    assert [spec["pools"]["mig"][key] for key in ("devices", "mig", "taints")] == [2, {"1g.5gb": 7}, []]
    assert "zone" not in json.dumps(spec) and "runs already" not in out
    assert "pool l4: `model: NVIDIA-L4` is from the cloud's labels" in out


def test_eks_with_karpenter(tmp_path):
    def machine(number, pool, kind, **rest):
        labels = {
            "karpenter.sh/nodepool": pool,
            TYPE: kind,
            "karpenter.sh/capacity-type": ("spot", "on-demand")[number % 2],
        }
        labels |= {"topology.k8s.aws/zone-id": f"use1-az{number}", "karpenter.k8s.aws/instance-family": kind[:2]}
        return node(f"ip-10-0-0-{number}.ec2.internal", labels, kubelet="v1.32.3-eks-473151a", **rest)

    eni = {"vpc.amazonaws.com/pod-eni": 9}
    spec, _ = from_nodes(
        tmp_path,
        machine(1, "cpu", "m5.large", devices=eni),
        machine(2, "cpu", "c6i.xlarge", devices={"vpc.amazonaws.com/pod-eni": 18}),
        machine(3, "gpu", "g5.xlarge", devices={GPU: 1}),
        machine(4, "gpu", "g5.2xlarge", devices={GPU: 1}, taints=["karpenter.sh/disrupted:NoSchedule"]),
        machine(5, "big", "p5.48xlarge", devices={GPU: 7, "vpc.amazonaws.com/efa": 32}, capacity={GPU: "8"}),
        machine(6, "inf", "inf2.24xlarge"),
    )
    pools = spec["pools"]
    assert (spec["platform"], spec["accelerators"]) == ("eks", {"nvidia": {"mode": "devicePlugin"}})
    assert list(pools) == ["cpu", "gpu", "big", "inf"]
    assert pools["cpu"] == {"nodes": 2, "selector": {"karpenter.sh/nodepool": "cpu"}}
    wanted = {"accelerator": "nvidia", "nodes": 2, "model": "NVIDIA-A10G", "devices": 1}
    assert pools["gpu"] == wanted | {"selector": {"karpenter.sh/nodepool": "gpu"}}
    assert (pools["big"]["devices"], pools["big"]["resources"]) == (8, {"vpc.amazonaws.com/efa": 32})
    assert (pools["inf"]["accelerator"], pools["inf"]["instanceType"]) == ("neuron", "inf2.24xlarge")


def test_one_node_pool_with_unlike_gpus_is_told_apart_by_instance_type(tmp_path):
    labels = {"karpenter.sh/nodepool": "gpu"}
    spec, _ = from_nodes(tmp_path, node("a", labels | {TYPE: "g6.xlarge"}), node("b", labels | {TYPE: "g6.12xlarge"}))
    found = {name: (pool["devices"], pool["selector"][TYPE]) for name, pool in spec["pools"].items()}
    assert found == {"gpu": (1, "g6.xlarge"), "gpu-2": (4, "g6.12xlarge")}


def test_aks(tmp_path):
    labels = {"agentpool": "gpunp", "kubernetes.azure.com/agentpool": "gpunp", "kubernetes.azure.com/cluster": "MC_a_b"}
    labels |= {
        "kubernetes.azure.com/accelerator": "nvidia",
        TYPE: "Standard_NC24ads_A100_v4",
        "storagetier": "Premium_LRS",
    }
    machines = [
        node(f"aks-gpunp-1-vmss00000{n}", labels | {ZONE: f"eastus-{n}"}, taints=["sku=gpu:NoSchedule"]) for n in "12"
    ]
    spec, out = from_nodes(tmp_path, *machines)
    assert (spec["platform"], spec["pools"]["gpunp"]["selector"]) == (
        "aks",
        {"kubernetes.azure.com/agentpool": "gpunp"},
    )
    wanted = {"accelerator": "nvidia", "model": "NVIDIA-A100-80GB-PCIe", "devices": 1, "taints": ["sku=gpu:NoSchedule"]}
    assert only_pool(spec) == wanted
    assert "pool gpunp: its nodes do not advertise 1 nvidia.com/gpu yet" in out


def test_k3s_with_a_card_that_the_table_lacks(tmp_path):
    labels = {
        TYPE: "k3s",
        "node-role.kubernetes.io/control-plane": "true",
        f"{GPU}.count": "1",
        f"{GPU}.memory": "24564",
    }
    labels |= {f"{GPU}.product": "NVIDIA-GeForce-RTX-4090-SHARED", f"{GPU}.replicas": "4", "k3s.io/hostname": "den"}
    spec, out = from_nodes(tmp_path, node("den", labels, {GPU: 4}, kubelet="v1.31.4+k3s1"))
    assert spec["platform"] == "k3s" and "warning" not in out
    assert spec["accelerators"]["nvidia"]["models"] == {"NVIDIA-GeForce-RTX-4090": {"memoryMiB": 24564}}
    pool = spec["pools"]["geforce-rtx-4090"]
    assert (pool["nodes"], pool["devices"], pool["timeSlicing"]) == (["den"], 1, {"replicas": 4})


def test_openshift_with_uneven_mig(tmp_path):
    common = {"node.openshift.io/os_id": "rhcos", f"{NFD}kernel-version.full": "5.14"}
    master, worker = ({f"node-role.kubernetes.io/{role}": ""} | common for role in ("master", "worker"))
    gpu = worker | {f"{GPU}.present": "true", f"{GPU}.count": "4", f"{GPU}.product": "NVIDIA-A100-SXM4-80GB"}
    devices = {GPU: 2, "nvidia.com/mig-1g.10gb": 7, "nvidia.com/mig-3g.40gb": 2}
    spec, out = from_nodes(
        tmp_path,
        node("m0", master, taints=["node-role.kubernetes.io/master:NoSchedule"]),
        node("w0", worker | {"rack": "a"}),
        node("w1", worker | {"rack": "b"}, taints=["UpdateInProgress:PreferNoSchedule"]),
        node("g0", gpu | {"nvidia.com/gfd.timestamp": "1", "rack": "a"}, devices),
        node("g1", gpu | {"nvidia.com/gfd.timestamp": "2", "rack": "a"}, devices),
    )
    nodes = {name: pool["nodes"] for name, pool in spec["pools"].items()}
    assert nodes == {"master": ["m0"], "worker": ["w0", "w1"], "a100-sxm4-80gb": ["g0", "g1"]}
    assert "platform" not in spec and "rack" not in json.dumps(spec) and "are left unknown: rack" in out
    assert spec["pools"]["a100-sxm4-80gb"]["mig"] == [
        {"devices": [0], "profiles": {"3g.40gb": 2}},
        {"devices": [1], "profiles": {"1g.10gb": 7}},
    ]


REGISTER = json.dumps([{"count": 4, "devmem": 23034, "devcore": 100, "type": "NVIDIA-NVIDIA L4"}] * 2)


@pytest.mark.parametrize(
    ("labels", "devices", "wanted"),
    [
        ({f"{NFD}pci-0302_10de.present": "true"}, {}, {"accelerator": "nvidia", "devices": 1}),
        ({f"{NFD}pci-1200_1002.present": "true"}, {}, {"accelerator": "amd", "devices": 1}),
        ({TYPE: "Standard_ND96isr_MI300X_v5"}, {}, {"accelerator": "amd", "model": "MI300X", "devices": 1}),
        ({f"{NFD}pci-1200_1da3.present": "true"}, {}, {"accelerator": "gaudi", "devices": 1}),
        ({f"{NFD}pci-0300_8086.present": "true", f"{NFD}pci-0300_1002.present": "true"}, {}, {}),
        (
            {"intel.feature.node.kubernetes.io/gpu": "true"},
            {},
            {"accelerator": "intel-gpu", "devices": 1, "driver": "i915"},
        ),
        ({f"{NFD}pci-0300_10de.present": "true"}, {"amd.com/gpu": 2}, {"accelerator": "amd", "devices": 2}),
        (
            {"accelerator": "huawei-Ascend910", "accelerator-type": "module-910b-16"},
            {},
            {"accelerator": "ascend", "model": "Ascend910B", "server": "module-910b-16", "devices": 16},
        ),
        (
            {"node.kubernetes.io/npu.chip.name": "910B3"},
            {"huawei.com/Ascend910": 8},
            {"accelerator": "ascend", "model": "Ascend910B", "devices": 8},
        ),
        ({"gpu": "on"}, {GPU: 10}, {"accelerator": "nvidia", "devices": 10}),
        ({}, {"tenstorrent.com/n150": 2}, {"accelerator": "custom", "plugins": ["tenstorrent-com"]}),
        ({}, {"rdma/hca": 63}, {"resources": {"rdma/hca": 63}}),
    ],
)
def test_what_a_node_shows(tmp_path, labels, devices, wanted):
    assert only_pool(from_nodes(tmp_path, node("a", labels, devices))[0]) == wanted


def test_hami_from_its_annotation(tmp_path):
    machine = node("a", {"gpu": "on"}, {GPU: 8})
    machine["metadata"]["annotations"] = {"hami.io/node-nvidia-register": REGISTER}
    spec, _ = from_nodes(tmp_path, machine)
    assert spec["accelerators"] == {"hami": {"splitCount": 4}}
    assert only_pool(spec) == {"accelerator": "hami", "model": "NVIDIA-L4", "devices": 2, "gpuMemoryMiB": 23034}


def test_what_an_accelerator_cannot_express_is_kept_as_a_plugin(tmp_path):
    labels = {f"{GPU}.product": "NVIDIA-L4", f"{GPU}.count": "1"}
    spec, out = from_nodes(tmp_path, node("a", labels, {"nvidia.com/mig-1g.10gb": 7}), node("b", labels, {GPU: 1}))
    assert [pool["accelerator"] for pool in spec["pools"].values()] == ["custom", "nvidia"]
    assert spec["accelerators"]["custom"]["plugins"]["nvidia-com"]["resources"] == {"nvidia.com/mig-1g.10gb": 7}
    assert "pool l4 is not written as nvidia: NVIDIA-L4 has no MIG" in out


def test_hostile_text_stays_data(tmp_path):
    evil = "x\ndelivery: {tool: argocd} # $(touch y) \x1b[2J\u2028"
    labels = {evil: "a", "b": evil, "yes": "0755", "null": "1e3", "cloud.google.com/gke-nodepool": "on"}
    labels |= {f"{GPU}.product": evil}
    first = node(
        "x: {y} # $(touch y)", labels, {GPU: 1, f"a.b/{evil}": 1}, [f"{evil[:1]}\n=a:NoSchedule", "n=true:NoSchedule"]
    )
    spec, out = from_nodes(tmp_path, first, node("0755"), node("true"))
    assert spec["delivery"]["tool"] == "helm" and list(spec["pools"]) == ["on", "general"]
    assert spec["pools"]["on"]["selector"] == {"cloud.google.com/gke-nodepool": "on", "null": "1e3", "yes": "0755"}
    assert (spec["pools"]["on"]["taints"], spec["pools"]["general"]["nodes"]) == (
        ["n=true:NoSchedule"],
        ["0755", "true"],
    )
    assert "touch" not in json.dumps(spec) and "\x1b" not in out


def test_standard_input_and_a_named_accelerator(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(json.dumps(node("a", (), {GPU: 2})).encode())))
    assert run("init", "nvidia", "gaudi", "--from-nodes", "-", cwd=tmp_path).code == 0
    pools = load(tmp_path / "cluster.yaml")[0]["pools"]
    assert [(pool["accelerator"], pool["nodes"]) for pool in pools.values()] == [("nvidia", ["a"]), ("gaudi", 1)]


def test_a_release_gets_pools_that_a_spec_can_name(tmp_path):
    (tmp_path / "values.yaml").write_text("# chart: gpu-operator v26.7.0\ndriver: {enabled: false}\n")
    labels = {f"{GPU}.product": "NVIDIA-L4", f"{GPU}.count": "1", "eks.amazonaws.com/nodegroup": "GPU_nodes"}
    machines = [node("a", labels, {GPU: 1}), node("b", labels, {GPU: 1}, unschedulable=True), node("c.example.com")]
    machines.append(node("d", {"eks.amazonaws.com/nodegroup": "true"}))
    spec, _ = from_nodes(tmp_path, *machines, flags=("--from-release", "values.yaml", "--name", "lab"))
    nodes = {name: pool["nodes"] for name, pool in spec["pools"].items()}
    assert (spec["name"], nodes) == (
        "lab",
        {"gpu-nodes": ["a", "b"], "c-example-com": ["c.example.com"], "true-2": ["d"]},
    )
