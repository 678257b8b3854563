"""Files into objects, objects through the rules, and the findings into a verdict."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gitops_accel.cluster.version import NEWEST_KUBERNETES, Version
from gitops_accel.core.check import Context
from gitops_accel.core.field import Field
from gitops_accel.core.finding import Finding, Unchecked
from gitops_accel.core.objects import KubeObject
from gitops_accel.pipeline import registry
from gitops_accel.pipeline.crds import read_crds
from gitops_accel.pipeline.engine import run_checks, tidy
from gitops_accel.source.discovery import find_files
from gitops_accel.source.document import Source, read_file
from gitops_accel.source.objects import objects_in
from gitops_accel.source.releases import releases_in
from gitops_accel.source.workloads import workloads_in
from gitops_accel.spec.config import NO_CONFIG, Config
from gitops_accel.spec.layers import MARKER

if TYPE_CHECKING:
    from gitops_accel.pipeline.model import Model


class Verdict(NamedTuple):
    findings: list[Finding]
    files: int = 0
    objects: int = 0
    unchecked: Sequence[Unchecked] = ()

    def fails(self, strict: bool = False) -> bool:
        return any(item.severity == "error" or (strict and item.severity == "warning") for item in self.findings)


def validate(
    paths: Iterable[str],
    spec_path: str | None = None,
    overlay_paths: Sequence[str] = (),
    kubernetes: Version | None = None,
    config: Config = NO_CONFIG,
    crd_paths: Sequence[str] = (),
) -> Verdict:
    model: Model | None = None
    findings: list[Finding] = []
    if spec_path:
        from gitops_accel.pipeline.model import load_model

        model, findings = load_model(spec_path, overlay_paths)
        # Its warnings belong to `generate`, and to a run that has the spec among its paths.
        findings = [item for item in findings if item.severity == "error"]
    verdict = validate_sources(
        [read_file(path) for path in find_files(paths) if not config.is_at(path)],
        model,
        kubernetes,
        config,
        read_crds(crd_paths),
    )
    return verdict._replace(findings=tidy([*config.findings, *findings, *verdict.findings]))


def validate_sources(
    sources: Sequence[Source],
    model: "Model | None",
    kubernetes: Version | None = None,
    config: Config = NO_CONFIG,
    crds: Sequence[KubeObject] = (),
) -> Verdict:
    findings: list[Finding] = []
    unchecked: list[Unchecked] = []
    objects: list[KubeObject] = []
    documents: list[Field] = []
    for source in sources:
        if any(MARKER in document for document in source.documents):
            from gitops_accel.pipeline.generate import check_spec_file

            findings += check_spec_file(source)
            continue
        findings += source.findings()
        for document in source.documents:
            found = objects_in(document, source.path)
            objects += found or ()
            if found is None:
                documents.append(document)
                unchecked.append(Unchecked(source.path, "not a Kubernetes object: it has no apiVersion and kind"))
    context = new_context(model, kubernetes, objects, documents, config)
    context.crds = crds
    findings += run_checks(registry.all_checks(), context)
    return Verdict(tidy(findings), len(sources), len(objects), sorted({*unchecked, *context.unchecked}))


def new_context(
    model: "Model | None",
    kubernetes: Version | None = None,
    objects: Sequence[KubeObject] = (),
    documents: Sequence[Field] = (),
    config: Config = NO_CONFIG,
) -> Context:
    version = kubernetes or (model.spec.kubernetes if model else NEWEST_KUBERNETES)
    cluster, spec = (model.cluster, model.spec) if model else (None, None)
    context = Context(version, registry.resource_catalog(), cluster, spec, objects, documents)
    context.kind_files = registry.kind_files()
    context.schedulers.update(model.schedulers if model else ())
    context.workloads = [workload for item in objects for workload in workloads_in(item, config.workloads)]
    context.releases = list(releases_in(context))
    return context
