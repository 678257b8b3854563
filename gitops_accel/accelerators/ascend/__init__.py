"""Huawei Ascend NPUs, under Huawei Cloud's stack or MindCluster."""

from gitops_accel.source.data import load_data

FACTS = load_data(__file__)
