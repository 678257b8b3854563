"""Rules for IPUJobs that their CRD cannot express."""

import re
from collections.abc import Iterator

from gitops_accel.accelerators.graphcore_ipu_pod import FACTS, NAME
from gitops_accel.accelerators.graphcore_ipu_pod.grammar import has_variable
from gitops_accel.accelerators.graphcore_ipu_pod.values import is_operator
from gitops_accel.core.check import Checks, Context
from gitops_accel.core.finding import Finding, error, warning
from gitops_accel.core.objects import KubeObject

checks = Checks()
IPUJOB = "graphcore.ai/IPUJob"
JOB = FACTS["job"]


@checks.kind(IPUJOB)
def partition_size(job: KubeObject, context: Context) -> Iterator[Finding]:
    field = job.root.at("spec.ipusPerJobInstance")
    if (field.text is None and field.integer is None) or has_variable(text := str(field.value)):
        return
    count, most = int(text) if re.fullmatch("[0-9]{1,9}", text) else 0, JOB["mostIpus"]
    if count.bit_count() != 1:
        larger = 1 << count.bit_length()
        hint = f'use "{larger // 2}" or "{larger}"' if 0 < count < most else f'use a power of two from "1" to "{most}"'
        yield error("graphcore-job-size", field, f"a partition holds a power of two of IPUs, not {text!r}", hint)
    elif count > most:
        message = f"{job} asks for {count} IPUs per instance, and the operator's guide allows {most}"
        yield warning("graphcore-job-size", field, message, f'use at most "{most}"')


@checks.kind(IPUJOB)
def name_length(job: KubeObject, context: Context) -> Iterator[Finding]:
    name, most = job.root.at("metadata.name"), JOB["longestName"]
    if name.text and len(name.text) > most and not has_variable(name.text):
        message = f"the name has {len(name.text)} characters, and IPUJobs with more than {most} have failed to get IPUs"
        yield warning("graphcore-job-name", name, message, f"shorten it to {most} characters")


@checks.kind(IPUJOB)
def launcher(job: KubeObject, context: Context) -> Iterator[Finding]:
    spec = job.root["spec"]
    workers = spec["workersPerJobInstance"]
    if not re.fullmatch("[2-9]|[1-9][0-9]+", str(workers.value)):
        return
    if not spec["launcher"].present:
        message = f"{job} has {workers.value} workers per instance and no launcher to start them together"
        yield warning("graphcore-job-launcher", workers, message, "add launcher.command, with mpirun or poprun")
        return
    command = spec.at("launcher.command")
    if re.search(r"\bmpirun\b", " ".join(command.texts)) and "btl_tcp_if_include" not in str(spec["launcher"].value):
        message = "mpirun is not told which interface joins the workers"
        yield warning("graphcore-job-launcher", command, message, "add --mca btl_tcp_if_include and the interface")


@checks.kind(IPUJOB)
def worker_network(job: KubeObject, context: Context) -> Iterator[Finding]:
    on_host = _workers_use_host_network(context)
    template = job.root.at("spec.workers.template")
    if on_host is False and template.present:
        attached = JOB["networksAnnotation"] in template.at("metadata.annotations")
        if not attached and template.at("spec.hostNetwork").value is not True:
            yield warning(
                "graphcore-job-network",
                template,
                f"the operator keeps workers off the host network, and {job} attaches no RDMA network",
                f"name the network in the template's annotation {JOB['networksAnnotation']}",
            )
    for namespace in context.named("Namespace", job.namespace) if on_host else ():
        level = namespace.root.at("metadata.labels")["pod-security.kubernetes.io/enforce"].text
        if level in ("baseline", "restricted"):
            yield warning(
                "graphcore-job-network",
                job.root.at("metadata.namespace"),
                f"the operator puts workers on the host network, which {namespace} forbids at level {level}",
                "enforce privileged in that namespace, or move workers to MACVLAN",
            )
            return


def _workers_use_host_network(context: Context) -> bool | None:
    """None where the inputs do not say, or disagree."""
    choices = [
        release.values.at("worker.hostNetwork").value
        for release in context.releases
        if is_operator(release) and release.chart and release.complete
    ]
    if not choices and context.spec and context.spec.pools_of(NAME):
        settings = context.spec.settings(NAME)
        override = settings.at("values.worker.hostNetwork")
        choices = [override.value if override.present else not settings["macvlan"].present]
    answers = {choice not in (False, "false") for choice in choices}
    return answers.pop() if len(answers) == 1 else None
