import json

import pytest

from tests.accelerators.fit_support import copies, node, pod, spec, verdicts

GPU, MEMORY, OWN = "nvidia.com/gpu", "nvidia.com/gpumem", "example.com/slices"
NODES = node("gpu", {GPU: "10"}, {"gpu": "on"}) + node("general")
UNMANAGED = "extender-resource-unmanaged"


def config(scheduler, *ignored, args=None):
    managed = [{"name": name, "ignoredByScheduler": True} for name in ignored]
    plugins = [{"name": "NodeResourcesFit", "args": args}] if args else []
    return "---\n" + json.dumps(
        {
            "apiVersion": "kubescheduler.config.k8s.io/v1",
            "kind": "KubeSchedulerConfiguration",
            "profiles": [{"schedulerName": scheduler, "pluginConfig": plugins}],
            "extenders": [{"urlPrefix": "http://127.0.0.1:80", "filterVerb": "filter", "managedResources": managed}],
        }
    )


@pytest.mark.parametrize("fields", [{}, {"schedulerName": "hami-scheduler"}])
def test_hamis_names_are_held_against_its_config_only_where_that_is_in_view(tmp_path, fields):
    text = pod({GPU: 1, MEMORY: 3000}, **fields)
    assert verdicts(tmp_path, text, nodes=NODES) == []
    assert verdicts(tmp_path, text + config("hami-scheduler", GPU), nodes=NODES) == [(UNMANAGED, "error", 7)]
    assert copies(tmp_path, text + config("hami-scheduler", GPU, MEMORY), nodes=NODES) == {"gpu": 10}


@pytest.mark.parametrize(
    "other",
    [
        config("mine", OWN),
        config("mine", args={"ignoredResources": [OWN]}),
        config("mine", args={"ignoredResourceGroups": ["example.com"]}),
    ],
)
def test_only_the_pods_own_scheduler_counts(tmp_path, other):
    assert verdicts(tmp_path, pod({OWN: 1}, schedulerName="mine") + other, nodes=NODES) == []
    assert verdicts(tmp_path, pod({OWN: 1}) + other, nodes=NODES) == [("unknown-resource-name", "error", 7)]


def test_a_spec_should_list_the_scheduler(tmp_path):
    text, pool = pod({GPU: 1, MEMORY: 3000}), {"accelerator": "nvidia", "model": "Tesla-T4", "nodes": 1, "devices": 1}
    assert verdicts(tmp_path, text, spec=spec(t4=pool)) == [(UNMANAGED, "warning", 7)]
    assert verdicts(tmp_path, text, spec=spec(schedulers=["hami-scheduler"], t4=pool)) == []


def test_volcano_counts_vgpu_cores_itself_but_needs_the_devices(tmp_path):
    text = pod({"volcano.sh/vgpu-number": 1, "volcano.sh/vgpu-cores": 50}, schedulerName="volcano")
    assert verdicts(tmp_path, text, nodes=node("gpu", {"volcano.sh/vgpu-number": "8"})) == []
    assert verdicts(tmp_path, text, nodes=NODES) == [("unknown-resource-name", "error", 7)]
