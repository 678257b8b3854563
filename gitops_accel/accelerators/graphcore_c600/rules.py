"""Where the C600 resource does not belong. The general rules check its name and amount."""

from collections.abc import Iterator

from gitops_accel.accelerators.graphcore_c600 import FACTS
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, warning
from gitops_accel.core.objects import KubeObject

checks = Checks()


@checks.kind("graphcore.ai/IPUJob")
def card_in_ipujob(job: KubeObject, context: Context) -> Iterator[Finding]:
    resource = FACTS["resource"]
    for resources in job.root.find("spec.workers.template.spec.containers[].resources"):
        amounts = resources["limits"] if resource in resources["limits"] else resources["requests"]
        if resource in amounts:
            yield warning(
                "graphcore-card-in-ipujob",
                amounts[resource].key_span(),
                f"{job} requests {resource}, a card in the node, but an IPUJob gets its IPUs from a rack",
                "remove the request and set ipusPerJobInstance, or use a Job for C600 cards",
            )
