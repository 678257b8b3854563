import json

import pytest
import yaml

from tests.day_two.adopting import SAME, flux, generated, init
from tests.support import FIXTURES, findings, generate, load, write

SCENARIO = FIXTURES / "day-two" / "adopt"


def scenario(folder):
    return init(folder, (SCENARIO / "release.yaml").read_text(), "--from-nodes", SCENARIO / "nodes.yaml")


def test_a_hand_written_operator_is_adopted_unchanged(tmp_path):
    result = scenario(tmp_path)
    assert (result.code, result.out[: len(SAME)]) == (0, SAME)
    [old], [new] = load(SCENARIO / "release.yaml"), generated(tmp_path)
    assert new["spec"]["values"] == old["spec"]["values"]
    assert (new["metadata"]["name"], new["metadata"]["namespace"]) == ("gpu", "flux-system")
    assert (new["spec"]["releaseName"], new["spec"]["targetNamespace"]) == ("nvidia-gpu", "nvidia")
    [spec] = load(tmp_path / "cluster.yaml")
    settings, pools = spec["accelerators"]["nvidia"], spec["pools"]
    assert [settings[key] for key in ("version", "driver", "migStrategy")] == ["v26.7.0", "preinstalled", "mixed"]
    assert (pools["l4-1"]["timeSlicing"], pools["l4-1"]["devices"]) == ({"replicas": 4}, 2)
    assert pools["h100-1"]["mig"] == {"1g.10gb": 2, "3g.40gb": 1}
    assert "nvidia.com/mig.config=inference" in (tmp_path / "out/nodes/h100-1.sh").read_text()
    assert "nvidia.com/device-plugin.config=l4-shared" in (tmp_path / "out/nodes/l4-1.sh").read_text()


def test_without_nodes_each_config_is_a_pool(tmp_path):
    result = init(tmp_path, (SCENARIO / "release.yaml").read_text())
    assert result.code == 0 and SAME in result.out and "each config became a pool" in result.out
    assert list(load(tmp_path / "cluster.yaml")[0]["pools"]) == ["l4-shared", "inference"]


def test_a_built_in_layout_under_the_default_strategy_adds_no_config(tmp_path):
    labels = {"gpu.product": "NVIDIA-H100-80GB-HBM3-MIG-1g.10gb", "gpu.count": "14", "mig.config": "all-1g.10gb"}
    metadata = {"name": "a", "labels": {f"nvidia.com/{key}": value for key, value in labels.items()}}
    node = {"kind": "Node", "metadata": metadata, "spec": {"taints": [{"key": "team", "effect": "NoSchedule"}]}}
    write(tmp_path, {"nodes.yaml": json.dumps(node)})
    assert init(tmp_path, flux("gpu-operator", "v26.7.0"), "--from-nodes", "nodes.yaml").code == 0
    [spec] = load(tmp_path / "cluster.yaml")
    [pool] = spec["pools"].values()
    assert (pool["devices"], pool["mig"]) == (2, {"1g.10gb": 7})
    omitted = spec["accelerators"]["nvidia"]["omitValues"]
    assert "daemonsets.tolerations" in omitted and not any(key.startswith("migManager") for key in omitted)
    assert generated(tmp_path)[0]["spec"]["values"] == {"driver": {"enabled": True}, "mig": {"strategy": "single"}}


@pytest.mark.parametrize(
    ("old", "new"), [("      replicas: 4\n", "      replicas: 8\n"), ("  1g.10gb: 2\n", "  1g.10gb: 1\n")]
)
def test_editing_a_pool_under_an_existing_name_warns(tmp_path, old, new):
    scenario(tmp_path)
    found = findings(tmp_path, (tmp_path / "cluster.yaml").read_text().replace(old, new))
    assert [(item["rule"], item["severity"]) for item in found] == [("nvidia-overridden-setting", "warning")]


@pytest.mark.parametrize(
    ("chart", "version"),
    [
        ("nvidia-device-plugin", "0.20.0"),
        ("dra-driver-nvidia-gpu", "0.4.1"),
        ("gpu-operator-charts", "v1.5.0"),
        ("intel-device-plugins-operator", "0.34.0"),
        ("neuron-helm-chart", "1.11.0"),
        ("habana-ai-operator", "1.23.0-695"),
        ("ipu-operator", "1.1.0"),
        ("kueue", "0.19.2"),
        ("volcano", "1.13.0"),
        ("node-feature-discovery", "0.19.0"),
        ("cert-manager", "v1.19.1"),
    ],
)
def test_other_charts_keep_their_values_and_names(tmp_path, chart, version):
    values = {"gpuResourcesEnabledOverride": True} if chart.startswith("dra") else {}
    result = init(tmp_path, flux(chart, version, values, releaseName="kept", storageNamespace="history"))
    assert SAME in result.out, result.out
    [release] = generated(tmp_path)
    assert (release["metadata"]["name"], release["metadata"]["namespace"]) == ("old", "ours")
    assert (release["spec"]["releaseName"], release["spec"]["storageNamespace"]) == ("kept", "history")
    assert release["spec"].get("values", {}) == values


def test_an_application_gives_its_name_and_parameters(tmp_path):
    helm = {"values": "driver: {enabled: true}", "parameters": [{"name": "driver.enabled", "value": "false"}]}
    source = {"repoURL": "https://helm.ngc.nvidia.com/nvidia", "chart": "gpu-operator", "targetRevision": "v26.7.0"}
    spec = {"source": source | {"helm": helm}, "destination": {"namespace": "gpus"}}
    app = {"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": {"name": "mine"}, "spec": spec}
    assert init(tmp_path, json.dumps(app)).code == 0
    [new] = [item["spec"] for item in generated(tmp_path, "Application") if "chart" in item["spec"]["source"]]
    assert (new["source"]["helm"]["releaseName"], new["destination"]["namespace"]) == ("mine", "gpus")
    assert load(tmp_path / "cluster.yaml")[0]["accelerators"]["nvidia"]["driver"] == "preinstalled"


def test_a_values_file_survives_yaml_1_1(tmp_path):
    texts = ["on", "y", "N", "0755", "1e3", "1_000", "~", "", "<<", " a\nb", "a \n\n", "a\tb\n", "a: b # c"]
    values = {"migManager": {"enabled": True}, "daemonsets": {"annotations": {"on": "a", "y": "b"}}}
    values["toolkit"] = {"env": [{"name": f"V{index}", "value": text} for index, text in enumerate(texts)]}
    result = init(tmp_path, json.dumps(values))
    assert SAME in result.out and "values of the chart gpu-operator" in result.out
    assert load(tmp_path / "cluster.yaml")[0]["accelerators"]["nvidia"]["values"] == values


def test_what_is_lost_is_a_difference(tmp_path):
    result = init(tmp_path, flux("gpu-operator", "26.x", postRenderers=[{"kustomize": {"images": [{"name": "a"}]}}]))
    assert result.code == 1
    assert "What would differ:\n  spec.postRenderers[0].kustomize.images[0] is not imported\n" in result.out
    assert "no exact chart version" in result.out


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a: [", "release.yaml:1"),
        ("- 1", "holds no HelmRelease"),
        ("unheard: 1", "# chart: NAME VERSION"),
        (flux("redis", "1.0.0"), "add --as-plugin RESOURCE"),
        (flux("hami", "2.10.0") + "\n---\n" + flux("hami", "2.9.0"), "two releases for accelerators.hami"),
    ],
)
def test_bad_input_writes_nothing(tmp_path, text, said):
    result = init(tmp_path, text)
    assert result.code == 2 and said in result.err
    assert not (tmp_path / "cluster.yaml").exists()


def test_nothing_is_overwritten(tmp_path):
    write(tmp_path, {"cluster.yaml": "mine"})
    result = scenario(tmp_path)
    assert result.code == 2 and "init overwrites nothing" in result.err
    assert (tmp_path / "cluster.yaml").read_text() == "mine"


def test_no_generated_value_wins_over_a_secret(tmp_path):
    reference = {"kind": "Secret", "name": "private", "valuesKey": "gpu.yaml"}
    assert init(tmp_path, flux("gpu-operator", "v26.7.0", valuesFrom=[reference])).code == 0
    [release] = generated(tmp_path)
    assert release["spec"]["valuesFrom"] == [reference] and "values" not in release["spec"]


def test_a_secret_with_a_target_path_is_refused(tmp_path):
    reference = {"kind": "Secret", "name": "private", "targetPath": "a.b"}
    result = init(tmp_path, flux("gpu-operator", "v26.7.0", valuesFrom=[reference]))
    assert result.code == 2 and "not at hand" in result.err


def test_a_private_chart_repository_is_kept(tmp_path):
    url = "https://charts.example.com/gpu"
    head = {"apiVersion": "source.toolkit.fluxcd.io/v1", "kind": "HelmRepository"}
    source = head | {"metadata": {"name": "nvidia", "namespace": "flux-system"}, "spec": {"url": url}}
    assert init(tmp_path, f"{(SCENARIO / 'release.yaml').read_text()}---\n{json.dumps(source)}").code == 0
    assert [item["spec"]["url"] for item in generated(tmp_path, "HelmRepository")] == [url]


def test_a_new_layout_is_generated_beside_a_built_in_one(tmp_path):
    pool = {"accelerator": "nvidia", "nodes": 1, "devices": 2, "model": "NVIDIA-H100-80GB-HBM3"}
    pools = {"old": pool | {"mig": {"1g.10gb": 7}, "existingConfigs": {"mig": "all-1g.10gb"}}}
    pools["new"] = pool | {"mig": {"3g.40gb": 2}}
    spec = {"gitopsAccel": "v1", "name": "lab", "delivery": {"tool": "helm"}, "pools": pools}
    [values] = load(generate(tmp_path, json.dumps(spec)) / "values/gpu-operator.yaml")
    layouts = yaml.safe_load(values["migManager"]["config"]["data"]["config.yaml"])["mig-configs"]
    assert layouts["all-1g.10gb"][0]["mig-devices"] == {"1g.10gb": 7}
    assert layouts["mig-2x3g.40gb"][0]["mig-devices"] == {"3g.40gb": 2}
