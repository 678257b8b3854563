"""Kueue, which holds jobs back until their queue has quota for them."""

from gitops_accel.source.data import load_data

FACTS = load_data(__file__)
GROUP = "kueue.x-k8s.io"
CLUSTER_QUEUE = f"{GROUP}/ClusterQueue"
LOCAL_QUEUE = f"{GROUP}/LocalQueue"
FLAVOR = f"{GROUP}/ResourceFlavor"
QUEUE_LABEL = f"{GROUP}/queue-name"
