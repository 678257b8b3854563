"""The commands as functions: the same flows as the command line, into the stable results."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from gitops_accel.api import results
from gitops_accel.cluster.model import Pool
from gitops_accel.cluster.nodes import allocatable_text
from gitops_accel.cluster.version import NEWEST_KUBERNETES, OLDEST_KUBERNETES, Version
from gitops_accel.core.finding import Finding, InputError, Unchecked, has_errors
from gitops_accel.pipeline.checking import fleet
from gitops_accel.pipeline.checking.tidying import tidy
from gitops_accel.pipeline.modelling.model import Target, load_target
from gitops_accel.pipeline.planning.plan import make_plan
from gitops_accel.pipeline.planning.workloads import Planned
from gitops_accel.report.findings import accepted_counts, notices
from gitops_accel.source.document import STDIN
from gitops_accel.spec.config import Config, load_config
from gitops_accel.spec.fleet import output_of

Path = str | os.PathLike[str]
Paths = Path | Iterable[Path]


def validate(
    paths: Paths,
    *,
    spec: Path | None = None,
    overlays: Paths = (),
    nodes: Path | None = None,
    kube_version: str | None = None,
    crds: Paths = (),
    config: Path | None = None,
    baseline: Path | None = None,
    strict: bool = False,
) -> results.Validation:
    """Checks files and folders, as `gitops-accel validate` does. Raises only `Error`."""
    with _as_error():
        if not (named := _paths(paths)):
            raise InputError("paths is empty; give a file or a folder")
        settings = load_config(_optional(config))
        settings = settings._replace(baseline=_optional(baseline) or settings.baseline)
        target = _target(spec, overlays, nodes, kube_version, settings)
        verdict = fleet.validate(named, target, settings, _paths(crds))
        return results.Validation(
            ok=not verdict.fails(strict),
            findings=_findings(verdict.findings),
            unchecked=_unchecked(verdict.unchecked),
            notices=tuple(notices(verdict)),
            files=verdict.files,
            objects=verdict.objects,
            **accepted_counts(verdict),
        )


def generate(
    spec: Path,
    output: Path | None = None,
    *,
    overlays: Paths = (),
    config: Path | None = None,
    check: bool = False,
    force: bool = False,
    upgrade: bool = False,
) -> results.Generation:
    """Compiles a spec, as `gitops-accel generate` does; with no `output`, in memory. Raises only `Error`."""
    with _as_error():
        from gitops_accel.pipeline.compiling import configured

        folder = _optional(output) or ""
        if check and not folder:
            raise InputError("check needs output, the folder to compare")
        settings = load_config(_optional(config))
        files, findings, _, (changes, refusals) = configured.generate(
            _path(spec), _paths(overlays), folder, settings, check=check, force=force, upgrade=upgrade
        )
        if files is None:
            return results.Generation(ok=False, findings=_findings(findings), files={}, changes={})
        return results.Generation(
            ok=not refusals and not (check and changes),
            findings=_findings([*findings, *refusals]),
            files=files,
            changes={change.path: change.action for change in changes},
        )


def plan(
    paths: Paths = (),
    *,
    spec: Path | None = None,
    overlays: Paths = (),
    nodes: Path | None = None,
    kube_version: str | None = None,
    config: Path | None = None,
) -> results.Plan:
    """Gives the pools, and where each workload fits, as `gitops-accel plan` does. Raises only `Error`."""
    with _as_error():
        if spec is None and nodes is None:
            raise InputError("give spec or nodes")
        settings = load_config(_optional(config))
        model, errors = load_target(_target(spec, overlays, nodes, kube_version, settings))
        if model is None:
            return results.Plan(ok=False, findings=_findings(tidy(errors)))
        made = make_plan(_paths(paths), model, settings)
        return results.Plan(
            ok=not has_errors(made.findings),
            findings=_findings(made.findings),
            unchecked=_unchecked(made.unchecked),
            notices=tuple(made.notices),
            pools=tuple(map(_pool, made.cluster.pools)),
            workloads=tuple(map(_workload, made.workloads)),
        )


@contextmanager
def _as_error() -> Iterator[None]:
    try:
        yield
    except InputError as problem:
        raise results.Error(str(problem)) from None
    except Exception as crash:
        raise results.Error(f"internal error: {type(crash).__name__}: {crash}") from crash


def _path(value: object) -> str:
    path = os.fspath(value) if isinstance(value, str | os.PathLike) else None
    if not isinstance(path, str) or not path or "\0" in path:
        raise InputError(f"{value!r} is not a path")
    # A library leaves standard input alone.
    return os.path.join(".", path) if path == STDIN else path


def _optional(value: Path | None) -> str | None:
    return None if value is None else _path(value)


def _paths(values: Paths) -> list[str]:
    is_one = isinstance(values, str | bytes)
    return list(map(_path, values)) if isinstance(values, Iterable) and not is_one else [_path(values)]


def _target(spec: Path | None, overlays: Paths, nodes: Path | None, kube_version: str | None, config: Config) -> Target:
    spec_path, layers = _optional(spec), _paths(overlays)
    if spec is not None and nodes is not None:
        raise InputError("give spec or nodes, not both")
    if layers and not spec_path:
        raise InputError("overlays need spec")
    version = Version.parse(kube_version) if isinstance(kube_version, str) else None
    if kube_version is not None and not (version and OLDEST_KUBERNETES <= version <= NEWEST_KUBERNETES):
        raise InputError(
            f"kube_version {kube_version!r} is not a string from {OLDEST_KUBERNETES} to {NEWEST_KUBERNETES}"
        )
    tree = spec_path and output_of(config.clusters, spec_path, layers)
    return Target(spec_path, layers, _optional(nodes), version, tree=tree)


def _findings(findings: Iterable[Finding]) -> tuple[results.Finding, ...]:
    return tuple(
        results.Finding(
            rule=item.rule,
            severity=item.severity,
            path=item.span.path,
            line=item.span.line,
            column=item.span.column,
            message=item.message,
            hint=item.hint,
            details=item.details,
            fixable=item.fix is not None,
        )
        for item in findings
    )


def _unchecked(entries: Iterable[Unchecked]) -> tuple[results.Unchecked, ...]:
    return tuple(results.Unchecked(path=item.path, reason=item.reason) for item in entries)


def _pool(pool: Pool) -> results.Pool:
    return results.Pool(
        name=pool.name,
        nodes=pool.nodes,
        labels=dict(pool.labels),
        taints=tuple(results.Taint(key=item.key, value=item.value, effect=item.effect) for item in pool.taints),
        allocatable=allocatable_text(pool),
    )


def _workload(item: Planned) -> results.Workload:
    owner = item.workload.owner
    return results.Workload(
        kind=owner.kind,
        name=owner.name,
        namespace=item.namespace,
        role=item.workload.role,
        path=owner.path,
        line=item.span.line,
        replicas=item.replicas,
        fit=item.fit,
        exact=not item.caveats,
        pools=dict(item.pools()),
        refusals=item.refusals(),
    )
