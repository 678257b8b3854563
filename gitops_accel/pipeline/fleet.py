"""Validation as the config asks for it: each file against each cluster that it belongs to."""

import os
from collections.abc import Callable, Sequence
from functools import partial

from gitops_accel.core.finding import Finding, InputError
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.wording import join
from gitops_accel.pipeline.change import check_change
from gitops_accel.pipeline.crds import read_crds
from gitops_accel.pipeline.engine import tidy
from gitops_accel.pipeline.model import Model, Target, load_target
from gitops_accel.pipeline.parallel import in_parallel
from gitops_accel.pipeline.severity import regrade, unknown_rules
from gitops_accel.pipeline.validate import Verdict, validate_sources
from gitops_accel.source.discovery import read_paths
from gitops_accel.source.document import Source, Unreadable, read_file
from gitops_accel.spec.config import NO_CONFIG, Config
from gitops_accel.spec.fleet import Member, is_under


def member_named(config: Config, name: str) -> Member:
    for member in config.clusters:
        if member.name == name:
            return member
    known = join(member.name for member in config.clusters) if config.clusters else "none"
    raise InputError(f"no cluster is called {name}; the config gives {known}")


def member_target(member: Member, flags: Target) -> Target:
    version = flags.kubernetes or member.kubernetes
    return Target(member.spec, member.overlays, member.nodes, version, flags.tolerates_requested, member.output)


def validate(paths: Sequence[str], flags: Target, config: Config = NO_CONFIG, crd_paths: Sequence[str] = ()) -> Verdict:
    """Files alone, or no path at all, are a change: see `check_change`."""
    fleet = _Fleet(flags, config, read_crds(crd_paths or config.crds))
    named = frozenset(map(os.path.abspath, paths))
    changed = [
        member
        for member in fleet.members
        if member.name and any(is_under(path, named) for path in member.inputs | fleet.settings)
    ]
    rechecked = frozenset(path for member in changed for path in member.paths)
    sources, unreadable = read_paths(paths, config.excludes, sorted(map(os.path.relpath, rechecked)))
    is_all_skipped = not sources and bool(config.exclude or not paths)
    is_all_settings = bool(sources)
    sources = [source for source in sources if not fleet.skips(source.path)]
    is_all_settings &= not sources
    if all(map(os.path.isfile, paths)):
        whole = [source for source in sources if is_under(source.path, rechecked)]
        others = [source for source in sources if not is_under(source.path, rechecked)]
        verdicts = [check_change(others, fleet.check, fleet.skips)]
        verdicts += [fleet.check(whole, unreadable=unreadable)] if whole or unreadable else []
    else:
        verdicts = [fleet.check(sources, unreadable=unreadable)]
    findings = [*config.findings, *unknown_rules(config), *fleet.model_findings(changed)]
    verdict = _merged(verdicts, findings, len(sources))
    return verdict._replace(
        findings=regrade(verdict.findings, config),
        found_nothing=verdict.found_nothing and not (changed or is_all_skipped or is_all_settings),
    )


class _Fleet:
    def __init__(self, flags: Target, config: Config, crds: Sequence[KubeObject]) -> None:
        self.flags, self.config, self.crds = flags, config, crds
        self.settings = {os.path.abspath(path) for path in (config.path, flags.nodes, *flags.overlays) if path}
        self.members = config.clusters
        self._described = self.settings.union(*(member.inputs for member in config.clusters))
        self._models: dict[str, tuple[Model | None, list[Finding]]] = {}
        # A check may run in a copy of the repository, and the config's paths are in the original.
        self._folder = os.getcwd()
        if flags.spec or flags.nodes:
            self.members = [Member("", frozenset({os.sep}), flags.spec, flags.overlays, flags.nodes, None, flags.tree)]
            self._described -= {os.path.abspath(flags.spec)} if flags.spec else set()
            self._model(self.members[0])

    def skips(self, path: str) -> bool:
        return os.path.abspath(path) in self._described or self.config.excludes(path)

    def _model(self, member: Member) -> Model | None:
        if member.name not in self._models:
            self._models[member.name] = load_target(member_target(member, self.flags))
        return self._models[member.name][0]

    def model_findings(self, changed: Sequence[Member]) -> list[Finding]:
        """The faults of each model that was used, and what `generate` would say of each changed spec."""
        jobs = [partial(_compiled, item.spec, item) for item in changed if self._model(item) and item.spec]
        found = [*(errors for _, errors in self._models.values()), *in_parallel(jobs)]
        return [item for findings in found for item in findings]

    def check(
        self, sources: Sequence[Source], left_out: frozenset[str] = frozenset(), unreadable: Sequence[Unreadable] = ()
    ) -> Verdict:
        run = partial(validate_sources, config=self.config, crds=self.crds, left_out=left_out)
        jobs: dict[str, Callable[[], Verdict]] = {}
        owners: dict[str, list[str]] = {}
        for member in self.members:
            if mine := [item for item in sources if is_under(os.path.join(self._folder, item.path), member.paths)]:
                jobs[member.name] = partial(run, mine, self._model(member), self.flags.kubernetes or member.kubernetes)
            for source in mine:
                owners.setdefault(source.path, []).append(member.name)
        verdicts = in_parallel([partial(_without_placements, job) if len(jobs) > 1 else job for job in jobs.values()])
        holders: dict[Finding, list[str]] = {}
        for name, verdict in zip(jobs, verdicts, strict=True):
            for item in verdict.findings:
                holders.setdefault(item, []).append(name)
        findings = [
            item._replace(details=(*item.details, ("clusters", join(names))))
            if len(names) < len(owners.get(item.span.path, ()))
            else item
            for item, names in holders.items()
        ]
        rest = [source for source in sources if source.path not in owners]
        loose = run(rest, None, self.flags.kubernetes, unreadable=unreadable)
        return _merged([*(verdict._replace(findings=[]) for verdict in verdicts), loose], findings, len(sources))


def _without_placements(job: Callable[[], Verdict]) -> Verdict:
    """They hold whole parsed files, which are too much to send between processes."""
    return job()._replace(placements=())


def _compiled(spec: str, member: Member) -> list[Finding]:
    from gitops_accel.pipeline.generate import check_spec_file

    return check_spec_file(read_file(spec), [read_file(path) for path in member.overlays], member.output)


def _merged(verdicts: Sequence[Verdict], findings: Sequence[Finding], files: int) -> Verdict:
    return Verdict(
        findings=tidy([*findings, *(item for verdict in verdicts for item in verdict.findings)]),
        files=files,
        objects_by_file={path: count for verdict in verdicts for path, count in verdict.objects_by_file.items()},
        unchecked=sorted({entry for verdict in verdicts for entry in verdict.unchecked}),
        found_nothing=all(verdict.found_nothing for verdict in verdicts),
        placements=[placement for verdict in verdicts for placement in verdict.placements],
        is_partial=any(verdict.is_partial for verdict in verdicts),
    )
