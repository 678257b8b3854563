"""The IPU Operator's part of the tree's README."""

import shlex

from gitops_accel.accelerators.graphcore_ipu_pod import FACTS, NAME
from gitops_accel.accelerators.graphcore_ipu_pod.settings import chart_traits, chart_version, spec_controllers
from gitops_accel.core.component import Guide
from gitops_accel.core.spec import Spec
from gitops_accel.core.wording import join


def write_guide(spec: Spec, namespace: str, test_namespace: str, fullname: str) -> Guide:
    settings, controllers = spec.settings(NAME), spec_controllers(spec)
    addresses = join(dict.fromkeys(f"`{controller.address}`" for controller in controllers))
    guide = Guide()
    guide.hosts.append(
        "Each node must be a Poplar server of its rack, with a working RDMA interface. The operator's pods must reach "
        f"{addresses}, running V-IPU {FACTS['oldestVipu']} or later (`vipu --server-version`)."
    )
    if network := settings["macvlan"]["network"].text:
        guide.manual_steps.append(
            f"Workers are off the host network. Install Multus and create the NetworkAttachmentDefinition `{network}`"
            + ("." if "/" in network else f" in `{test_namespace}` and in each namespace that runs IPUJobs.")
        )
    else:
        guide.hosts.append(
            "Workers use the host network, so a namespace that runs IPUJobs needs the Pod Security level `privileged`. "
            "Graphcore advises MACVLAN for production: see `macvlan` in the spec."
        )
    if settings["test"]["install"].value is not False:
        guide.tests.append(
            f"`kubectl get ipujobs -n {test_namespace}` shows `Completed` for each pool whose worker found an IPU."
        )
        if len(controllers) > 1:
            guide.tests.append(
                "An IPUJob cannot choose its controller: the operator takes the first one with room. The test of a "
                "later controller's pool may therefore wait or fail while an earlier rack has free IPUs. To test that "
                "rack, put its pool first in the spec for one run."
            )
    if settings["install"].value is not False:
        _add_operator_steps(guide, chart_version(spec), namespace, shlex.quote(fullname))
    return guide


def _add_operator_steps(guide: Guide, version: str, namespace: str, fullname: str) -> None:
    traits, crd, tracker = chart_traits(version), FACTS["crd"], FACTS["partitionTracker"]
    if traits["shipsCrd"]:
        guide.upgrade.append(
            f"Helm alone never upgrades the CRD `{crd}`; this tree replaces it in place with the chart's. If the API "
            "server refuses the new one, follow Graphcore's way: let the IPUJobs finish, delete the CRD, and install "
            "again. Deleting the CRD deletes every IPUJob."
        )
    else:
        guide.manual_steps.append(
            f"The hosted chart {version} has no CRD. Apply `{crd}` with `kubectl apply --server-side` before the "
            "operator starts, and again for each upgrade. Chart 1.2.0 has one in its `crds` folder."
        )
    if traits["ownCertificate"]:
        guide.upgrade.append(
            "The webhook certificate lasts 365 days, and IPUJobs are refused after that. Each Helm upgrade makes a "
            "new one, so upgrade at least once a year. On Argo CD, which is told to keep the old one, delete the "
            f"Secret and both webhook configurations named `{fullname}-admission` together, and sync. Then run "
            f"`kubectl rollout restart -n {namespace} deployment/{fullname}-controller-manager`."
        )
    guide.removal.append(
        "Delete your IPUJobs first, so that the operator frees their partitions. The CRD and the ConfigMap "
        f"`{tracker}`, from which a new installation resumes, are never pruned. To remove them for good, run `kubectl "
        f"delete configmap -n {namespace} {tracker}` and `kubectl delete crd {crd}`."
    )
