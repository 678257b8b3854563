"""Node Feature Discovery, which labels nodes by their hardware."""

from gitops_accel.source.data import load_data

FACTS = load_data(__file__)
