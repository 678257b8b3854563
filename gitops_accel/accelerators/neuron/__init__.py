"""AWS Inferentia and Trainium, served by the Neuron device plugin."""

from gitops_accel.source.data import load_data

NAME = "neuron"
FACTS = load_data(__file__)
DEVICE: str = FACTS["device"]
CORE: str = FACTS["core"]
INSTANCE_LABEL = "node.kubernetes.io/instance-type"
