"""cert-manager, which gives operators' webhooks their certificates."""

from gitops_accel.source.data import load_data

FACTS = load_data(__file__)
