import json

import pytest

from tests.day_two.adopting import adopted, flux, flux_source, generated, init, node
from tests.support import findings, objects, run


def pool_of(spec, name):
    """The pool that has this node, less its nodes."""
    [pool] = [pool for pool in spec["pools"].values() if type(pool["nodes"]) is list and name in pool["nodes"]]
    return {key: value for key, value in pool.items() if key != "nodes"}


def advertised(folder):
    pools = json.loads(run("plan", "--spec", "cluster.yaml", "--format", "json", cwd=folder).out)["pools"]
    return {pool["members"][0]: pool["allocatable"] for pool in pools}


@pytest.mark.parametrize("nfd", [{}, {"nfd": {"enabled": True}}])
def test_the_device_plugin_keeps_its_own_nfd(tmp_path, nfd):
    spec = adopted(tmp_path, flux("nvidia-device-plugin", "0.20.0", {"gfd": {"enabled": True}} | nfd))
    assert "addons" not in spec and spec["accelerators"]["nvidia"]["featureDiscovery"] is True


def test_the_device_plugins_strategy_may_come_from_its_config(tmp_path):
    values = {"runtimeClassName": "nvidia", "config": {"map": {"a": "version: v1\nflags: {migStrategy: single}"}}}
    settings = adopted(tmp_path, flux("nvidia-device-plugin", "0.20.0", values))["accelerators"]["nvidia"]
    assert (settings["migStrategy"], settings["runtimeClassName"]) == ("single", "nvidia")
    assert generated(tmp_path)[0]["spec"]["values"] == values


def test_a_release_without_its_own_nfd_relies_on_the_clusters(tmp_path):
    values = {"gfd": {"enabled": True}, "nfd": {"enabled": False}}
    assert adopted(tmp_path, flux("nvidia-device-plugin", "0.20.0", values))["addons"] == {"nfd": {"install": False}}


def test_amd_nodes_become_pools_and_no_device_config_is_added(tmp_path):
    mi300 = {"amd.com/gpu.device-id": "74a1"}
    nodes = [
        node("whole", {"amd.com/gpu": "8"}, mi300),
        node("split", {"amd.com/gpu": "64"}, mi300 | {"amd.com/gpu.compute-memory-partition": "cpx_nps4"}),
        node("mixed", {"amd.com/cpx_nps1": "16", "amd.com/spx_nps1": "6"}, mi300),
        node("other", {"amd.com/cpx_nps1": "4"}),
    ]
    spec = adopted(tmp_path, flux("gpu-operator-charts", "v1.5.1"), nodes=nodes)
    assert pool_of(spec, "split") == {"accelerator": "amd", "model": "MI300X", "devices": 8, "partition": "cpx_nps4"}
    assert pool_of(spec, "mixed")["partition"] == {"cpx_nps1": 2, "spx_nps1": 6}
    assert advertised(tmp_path) == {item["metadata"]["name"]: item["status"]["allocatable"] for item in nodes}
    assert generated(tmp_path, "DeviceConfig") == [] and "addons" not in spec
    with open(tmp_path / "cluster.yaml", "a") as file:
        file.write("registryMirror: mirror.example.com\n")
    kmm = generated(tmp_path)[0]["spec"]["values"]["kmm"]
    assert kmm["controller"]["manager"]["image"]["repository"].startswith("mirror.example.com/")


def test_an_older_amd_chart_gets_none_of_the_newer_values(tmp_path):
    values = {
        "deviceConfig": {"spec": {"devicePlugin": {"devicePluginArguments": {"resource_naming_strategy": "mixed"}}}}
    }
    spec = adopted(tmp_path, flux("gpu-operator-charts", "v1.4.1", values))
    assert spec["pools"]["placeholder"]["naming"] == "mixed"
    [release] = generated(tmp_path)
    assert (release["spec"]["chart"]["spec"]["version"], release["spec"]["values"]) == ("v1.4.1", values)


def test_hami_gives_settings_and_its_registered_cards(tmp_path):
    values = {"devicePlugin": {"deviceSplitCount": 4, "deviceMemoryScaling": 2}}
    cards = json.dumps([{"count": 4, "devmem": 30720, "devcore": 100, "type": "NVIDIA-Tesla T4"}] * 2)
    nodes = [
        node("a", {"nvidia.com/gpu": "8"}, {"gpu": "on"}, {"hami.io/node-nvidia-register": cards}),
        node("b", {"nvidia.com/gpu": "4"}, {"gpu": "on", "nvidia.com/gpu.product": "Tesla-T4"}),
        node("c", {"nvidia.com/gpu": "2"}),
    ]
    spec = adopted(tmp_path, flux("hami", "2.10.0", values), nodes=nodes)
    settings = spec["accelerators"]["hami"]
    assert (settings["splitCount"], settings["memoryScaling"], "values" in settings) == (4, 2, False)
    assert pool_of(spec, "a") == {"accelerator": "hami", "model": "Tesla-T4", "devices": 2, "gpuMemoryMiB": 15360}
    assert (pool_of(spec, "b")["devices"], pool_of(spec, "c")) == (1, {})


def test_neuron_gives_its_scheduler_and_instance_types(tmp_path):
    scheduler = {"enabled": True, "customScheduler": {"fullnameOverride": "cores"}}
    values = {"scheduler": scheduler, "neuronInstances": ["inf2.xlarge", "trn1.2xlarge"]}
    spec = adopted(tmp_path, flux("neuron-helm-chart", "1.11.0", values))
    settings = spec["accelerators"]["neuron"]
    assert (settings["scheduler"], settings["schedulerName"], "values" in settings) == (True, "cores", False)
    assert [pool["instanceType"] for pool in spec["pools"].values()] == values["neuronInstances"]


@pytest.mark.parametrize(
    ("chart", "version", "amounts", "labels", "keys"),
    [
        ("habana-ai-operator", "1.23.0-695", {"habana.ai/gaudi": "8"}, {}, {"accelerator": "gaudi", "devices": 8}),
        (
            "neuron-helm-chart",
            "1.11.0",
            {"aws.amazon.com/neuron": "2", "aws.amazon.com/neuroncore": "8"},
            {"node.kubernetes.io/instance-type": "trn9.large"},
            {"accelerator": "neuron", "instanceType": "trn9.large", "devices": 2, "cores": 8},
        ),
        (
            "intel-device-plugins-operator",
            "0.34.0",
            {"gpu.intel.com/xe": "10"},
            {"gpu.intel.com/device.count": "2"},
            {"accelerator": "intel-gpu", "driver": "xe", "devices": 2, "sharedDevNum": 5},
        ),
        (
            "intel-device-plugins-gpu",
            "0.34.0",
            {"gpu.intel.com/xe": "2"},
            {},
            {"accelerator": "custom", "plugins": ["intel-device-plugins-gpu"], "resources": {"gpu.intel.com/xe": 2}},
        ),
    ],
)
def test_listed_nodes_become_pools(tmp_path, chart, version, amounts, labels, keys):
    spec = adopted(tmp_path, flux(chart, version), nodes=[node("card", amounts, labels), node("plain")])
    assert (pool_of(spec, "card"), pool_of(spec, "plain")) == (keys, {})


def test_intels_operator_takes_sharing_from_a_plugin_in_the_file(tmp_path):
    head = {"apiVersion": "deviceplugin.intel.com/v1", "kind": "GpuDevicePlugin", "metadata": {"name": "mine"}}
    plugin = json.dumps(head | {"spec": {"sharedDevNum": 3, "preferredAllocationPolicy": "packed"}})
    text = f"{flux('intel-device-plugins-operator', '0.34.0')}\n---\n{plugin}"
    pool = pool_of(adopted(tmp_path, text, nodes=[node("a", {"gpu.intel.com/i915": "6"})]), "a")
    assert (pool["devices"], pool["sharedDevNum"], pool["allocationPolicy"]) == (2, 3, "packed")


def test_each_graphcore_controller_is_a_pool_in_order(tmp_path):
    values = {"global": {"vipuControllers": "z.example.com:8091:rack=z,10.0.0.1:8090:rack=a,c:8090:rack=c"}}
    nodes = [node("a1", labels={"rack": "a"}), node("z1", labels={"rack": "z"}), node("plain")]
    spec = adopted(tmp_path, flux("ipu-operator", "1.2.0", values), nodes=nodes)
    assert "values" not in spec["accelerators"]["graphcore-ipu-pod"]
    assert pool_of(spec, "z1")["controller"] == {"host": "z.example.com", "port": 8091, "label": "rack=z"}
    assert (spec["pools"]["a"]["nodes"], spec["pools"]["c"]["nodes"], pool_of(spec, "plain")) == (["a1"], 0, {})
    [release] = generated(tmp_path)
    assert release["spec"]["values"] == values and "rbac-proxy" not in json.dumps(release)


def test_a_chart_that_is_not_known_becomes_a_plugin(tmp_path):
    chart = {"spec": {"chart": "fpga", "version": "1.2.3", "sourceRef": {"kind": "HelmRepository", "name": "charts"}}}
    release = json.loads(flux("fpga", "1.2.3", {"a": 1}))
    release["spec"]["chart"] = chart
    text = f"{json.dumps(release)}\n---\n{flux_source('HelmRepository', url='https://charts.example.com')}"
    adopted(tmp_path, text, "--as-plugin", "example.com/fpga", nodes=[node("a", {"example.com/fpga": "2"})])
    [new] = generated(tmp_path)
    assert (new["metadata"]["name"], new["spec"]["releaseName"], new["spec"]["values"]) == ("old", "old", {"a": 1})
    assert objects(tmp_path / "out", "HelmRepository")[0]["spec"]["url"] == "https://charts.example.com"
    assert advertised(tmp_path) == {"a": {"example.com/fpga": "2"}}


def test_a_plugin_without_a_source_names_the_setting(tmp_path):
    result = init(tmp_path, flux("amd-gpu", "0.21.0"))
    assert result.code == 1 and "accelerators.custom.plugins.amd-gpu.chart needs repository" in result.out


def test_pods_may_name_an_adopted_volcano(tmp_path):
    adopted(tmp_path, flux("volcano", "1.13.0", {"custom": {"scheduler_name": "gangs"}}))
    pod = """
        apiVersion: v1
        kind: Pod
        metadata: {name: a}
        spec: {schedulerName: NAME, containers: [{name: a, image: a}]}
    """
    for name, rules in (("gangs", []), ("other", ["unknown-scheduler"])):
        found = findings(tmp_path, pod.replace("NAME", name), "--spec", "cluster.yaml")
        assert [item["rule"] for item in found] == rules
