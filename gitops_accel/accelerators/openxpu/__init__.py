"""OpenXPU: NVIDIA GPUs cut into shares by a device plugin and a scheduler extender."""

from gitops_accel.source.data import load_data

FACTS = load_data(__file__)
