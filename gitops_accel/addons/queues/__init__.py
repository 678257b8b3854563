"""Teams' shares of pools, compiled to Kueue, to Volcano's queues or to ResourceQuotas."""

from gitops_accel.source.data import load_data

FACTS = load_data(__file__)
