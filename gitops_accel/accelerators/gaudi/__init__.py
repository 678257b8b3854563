"""Intel Gaudi accelerators, served by their device plugin or their operator."""

from gitops_accel.source.data import load_data

NAME = "gaudi"
FACTS = load_data(__file__)
