"""Huawei Ascend NPUs, under Huawei Cloud's stack or MindCluster."""

from gitops_accel.source.data import load_data

FACTS = load_data(__file__)
DOMAIN = "huawei.com/"
# Matches the resource name of any static virtual NPU.
STATIC_VNPU = "|".join(entry["pattern"] for entry in FACTS["resources"] if entry["owner"] == FACTS["staticVnpuOwner"])
