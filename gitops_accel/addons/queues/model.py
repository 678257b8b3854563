"""What `queues` adds to the cluster model."""

from gitops_accel.addons.queues.objects import objects_of
from gitops_accel.addons.queues.shares import teams_of
from gitops_accel.addons.queues.spec_checks import check_queues
from gitops_accel.addons.volcano.scheduler import scheduler_name
from gitops_accel.cluster.model import Cluster
from gitops_accel.core.accelerator import Provision
from gitops_accel.core.finding import has_errors
from gitops_accel.core.spec import Spec


def provide(spec: Spec, cluster: Cluster) -> Provision:
    teams = teams_of(spec, cluster)
    findings = list(check_queues(spec, cluster, teams))
    if has_errors(findings):
        return Provision(findings)
    objects = objects_of(spec, cluster, teams)
    if spec.field.at("queues.backend").text == "volcano":
        return Provision(
            findings, objects, spec.addon("volcano").at("queues.patches").elements(), [scheduler_name(spec)]
        )
    return Provision(findings, objects, spec.field.at("queues.patches").elements())
