import pytest

from tests.rules.test_resources import pod
from tests.support import findings


@pytest.mark.parametrize(
    ("limits", "hints"),
    [
        ("memory: 512m", ["did you mean 512Mi?"]),
        ("memory: 16", ["did you mean 16Gi?"]),
        ("ephemeral-storage: '500'", ["did you mean 500Mi?"]),
        ("aliyun.com/gpu-mem: 2Gi", ["give a plain number, in the unit that the nodes advertise"]),
        ("memory: 134217728, cpu: 500m, sgx.intel.com/epc: 8Mi", []),
        ("memory: 0", []),
        ("nvidia.com/1g.5gb: 1", ["did you mean nvidia.com/mig-1g.5gb?"]),
        ("nvidia.com/mig-2g.10g: 1", ["did you mean nvidia.com/mig-2g.10gb?"]),
        ("nvidia.com/mig-3g-20gb: 1", ["did you mean nvidia.com/mig-3g.20gb?"]),
    ],
)
def test_units_and_mig_names(tmp_path, limits, hints):
    assert [item["hint"] for item in findings(tmp_path, pod(f"{{limits: {{{limits}}}}}"))] == hints


def test_a_vendor_that_knows_the_unit_speaks_alone(tmp_path):
    found = findings(tmp_path, pod("{limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 4Gi}}"))
    assert [item["rule"] for item in found] == ["hami-memory-unit"]


@pytest.mark.parametrize(
    ("on_job", "on_pods", "lines"),
    [
        ("gke-gcsfuse/volumes: 'true'", "", [3]),
        ("gke-gcsfuse/volumes: 'true'", "gke-gcsfuse/volumes: 'true'", []),
        ("example.com/owner: a", "scheduler.alpha.kubernetes.io/tolerations: '[]'", [6]),
    ],
)
def test_annotations(tmp_path, on_job, on_pods, lines):
    job = f"""
    apiVersion: batch/v1
    kind: Job
    metadata: {{name: a, annotations: {{{on_job}}}}}
    spec:
      template:
        metadata: {{annotations: {{{on_pods}}}}}
        spec: {{restartPolicy: Never, containers: [{{name: a, image: a}}]}}
    """
    assert [(item["rule"], item["line"]) for item in findings(tmp_path, job)] == [
        ("ignored-annotation", at) for at in lines
    ]
