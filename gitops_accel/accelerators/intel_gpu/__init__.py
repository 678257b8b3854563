"""Intel GPUs, served by the Intel Device Plugins Operator."""

from gitops_accel.source.data import load_data

NAME = "intel-gpu"
FACTS = load_data(__file__)
