"""Device plugins that the spec itself describes."""

from gitops_accel.source.data import load_data

NAME = "custom"
FACTS = load_data(__file__)
