"""Graphcore IPU-POD racks, served by the IPU Operator."""

from gitops_accel.source.data import load_data

NAME = "graphcore-ipu-pod"
FACTS = load_data(__file__)
