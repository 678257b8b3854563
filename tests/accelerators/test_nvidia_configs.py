from tests.support import SHARED, findings, needs_shared, places

CONFIG = """
apiVersion: v1
kind: ConfigMap
metadata: {name: plugin}
data:
  any: |
    flags:
      renameByDefault: true
    sharing: {timeSlicing: {resources: [{name: nvidia.com/gpu, replicas: 2}]}}
"""


def test_a_misplaced_key_is_found_in_the_outer_file(tmp_path):
    found = findings(tmp_path, CONFIG)
    assert places(found) == [("nvidia-config-key", "warning", 7, 7)]
    assert found[0]["hint"] == "move it under sharing.timeSlicing or sharing.mps"


@needs_shared
def test_the_values_make_an_mps_refusal_certain(tmp_path):
    case = SHARED / "cases" / "mps-request-above-one"
    found = findings(tmp_path, (case / "bad.yaml").read_text(), nodes=(case / "nodes.yaml").read_text())
    assert [place[:3] for place in places(found)] == [("nvidia-one-replica-per-container", "error", 55)]
