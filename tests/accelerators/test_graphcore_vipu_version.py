import pytest

from tests.support import findings, places

RULE = "graphcore-vipu-version"


def cluster(*versions):
    pools = "".join(
        f"  rack{index}:\n    accelerator: graphcore-ipu-pod\n    nodes: 1\n"
        f"    controller:\n      host: vctl1\n      label: vipu-ctrl=vctl1\n      version: {version}\n"
        for index, version in enumerate(versions)
    )
    return f'gitopsAccel: v1\nname: lab\nkubernetes: "1.24"\ndelivery: {{tool: helm}}\npools:\n{pools}'


@pytest.mark.parametrize("version", ["1.17", "1.20", '"1.20"', "v1.18.2", "2.0"])
def test_new_enough(tmp_path, version):
    assert findings(tmp_path, cluster(version)) == []


@pytest.mark.parametrize(
    ("version", "rule"),
    [("1.16.9", RULE), ("1.2", RULE), ("1.9", RULE), ("latest", "invalid-spec"), ("true", "invalid-spec")],
)
def test_too_old_or_no_version(tmp_path, version, rule):
    assert places(findings(tmp_path, cluster(version))) == [(rule, "error", 12, 16)]


def test_a_shared_controller_has_one_version(tmp_path):
    assert places(findings(tmp_path, cluster("1.18", "1.20"))) == [(RULE, "warning", 19, 16)]
