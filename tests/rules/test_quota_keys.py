import pytest

from tests.support import findings, places

QUOTA = "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: it}\nspec:\n  hard:\n"
LIMITS = "apiVersion: v1\nkind: LimitRange\nmetadata: {name: it}\nspec:\n  limits:\n    - type: Container\n"
CLASS = "fast.storageclass.storage.k8s.io"


def quota(*keys):
    return QUOTA + "".join(f"    {key}: 1\n" for key in keys)


@pytest.mark.parametrize(
    ("key", "right"),
    [
        ("nvidia.com/gpu", "requests.nvidia.com/gpu"),
        ("limits.nvidia.com/gpu", "requests.nvidia.com/gpu"),
        ("request.nvidia.com/gpu", "requests.nvidia.com/gpu"),
        ("requests.nvidia.com/gpus", "requests.nvidia.com/gpu"),
        ("nvidai.com/gpu", "requests.nvidia.com/gpu"),
        ("limits.example.com/dongle", "requests.example.com/dongle"),
        ("count/pod", "pods"),
        ("count/deployments", "count/PLURAL.GROUP"),
        (f"{CLASS}/storage", f"{CLASS}/requests.storage"),
    ],
)
def test_a_quota_key_that_counts_nothing(tmp_path, key, right):
    found = findings(tmp_path, quota(key))
    assert places(found) == [("ineffective-quota-key", "warning", 6, 5)]
    assert found[0]["message"] == f"{key} never counts anything"
    assert right in found[0]["hint"]


def test_keys_that_count_or_may_count(tmp_path):
    keys = (
        *(
            "requests.nvidia.com/gpu",
            "limits.nvidia.com/gpu",
            "limits.nvidia.com/gpumem",
            "requests.example.com/dongle",
        ),
        *("count/pods", "count/jobs.batch", f"{CLASS}/requests.storage", "openshift.io/imagestreams", "hugepages-2Mi"),
        "gpu.nvidia.com.deviceclass.resource.k8s.io/devices",
    )
    assert findings(tmp_path, quota(*keys)) == []


@pytest.mark.parametrize("key", ["limits.nvidia.com/gpu", "nvidia.com/gpus"])
def test_a_limit_range_key_is_reported_once(tmp_path, key):
    found = findings(tmp_path, f"{LIMITS}      max: {{{key}: 2}}\n      default: {{{key}: 1, nvidia.com/gpu: 1}}\n")
    assert places(found) == [("ineffective-quota-key", "warning", 7, 13)]
    assert found[0]["hint"] == "write nvidia.com/gpu"
