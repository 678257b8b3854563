"""kube-scheduler and its extenders: a library for the accelerators that need one, and rules for its config."""

from gitops_accel.source.data import load_data

FACTS = load_data(__file__)
