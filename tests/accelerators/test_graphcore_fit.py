import json

from tests.accelerators.fit_support import copies, node, spec, verdicts

NO_RACK = "graphcore-job-without-rack"
GENERAL = {"nodes": 2}
TAINT = {"key": "ipu", "effect": "NoSchedule"}


def job(ipus, workers=1, **fields):
    template = json.dumps({"spec": {"containers": [{"name": "main", "image": "app:1"}], **fields}})
    return (
        "apiVersion: graphcore.ai/v1alpha1\nkind: IPUJob\nmetadata: {name: train}\nspec:\n"
        f'  ipusPerJobInstance: "{ipus}"\n  jobInstances: 1\n  workersPerJobInstance: "{workers}"\n'
        f"  launcher: {{command: [poprun]}}\n  workers: {{template: {template}}}\n"
    )


def rack(ipus, host="a"):
    return {"accelerator": "graphcore-ipu-pod", "nodes": 1, "ipus": ipus, "controller": f"{host}:8090:vipu-ctrl={host}"}


def test_an_instance_cannot_span_racks(tmp_path):
    racks = spec("1.24", general=GENERAL, a=rack(16), b=rack(16, "b"))
    assert verdicts(tmp_path, job(32), spec=racks) == [("graphcore-job-exceeds-rack", "error", 5)]
    assert verdicts(tmp_path, job(16), spec=racks) == []
    assert copies(tmp_path, job(8, workers=2), spec=racks) == {"a": 4, "b": 4}


def test_pools_that_share_a_controller_share_its_ipus(tmp_path):
    assert sum(copies(tmp_path, job(4), spec=spec("1.24", a=rack(16), b=rack(16))).values()) == 4


def test_a_spec_without_a_rack(tmp_path):
    assert verdicts(tmp_path, job(1), spec=spec("1.24", general=GENERAL)) == [(NO_RACK, "error", 5)]


def test_workers_must_tolerate_the_racks_taint(tmp_path):
    racks = spec("1.24", general=GENERAL, a=rack(16) | {"taints": ["ipu:NoSchedule"]})
    assert [item[:2] for item in verdicts(tmp_path, job(1), spec=racks)] == [("untolerated-taint", "error")]
    assert verdicts(tmp_path, job(1, tolerations=[{"operator": "Exists"}]), spec=racks) == []


def test_a_node_list_shows_racks_by_their_labels(tmp_path):
    nodes = node("general") + node("poplar", labels={"vipu-ctrl": "a"}, taints=[TAINT])
    assert verdicts(tmp_path, job(1), nodes=nodes) == [(NO_RACK, "warning", 5)]
    assert verdicts(tmp_path, job(1), nodes=node("general")) == []
    release = (
        "---\napiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: ipu}\nspec:\n  interval: 1h\n"
        "  chartRef: {kind: OCIRepository, name: ipu}\n  values: {global: {vipuControllers: 'a:8090:vipu-ctrl=a'}}\n"
    )
    found = verdicts(tmp_path, job(1) + release, nodes=nodes)
    assert [rule for rule, severity, _ in found if severity == "error"] == ["untolerated-taint"]
