"""Graphcore C600 cards in the node, served by the IPU device plugin."""

from gitops_accel.source.data import load_data

NAME = "graphcore-c600"
FACTS = load_data(__file__)
