"""AMD GPUs, run by the AMD GPU Operator."""

from gitops_accel.source.data import load_data

FACTS = load_data(__file__)
