"""Validation as the config asks for it: each file against each cluster that it belongs to."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from gitops_accel.core.crashes import surviving
from gitops_accel.core.finding import Finding, InputError
from gitops_accel.core.naming import BASELINE_KEY, mentions_suppression
from gitops_accel.core.objects import KubeObject
from gitops_accel.core.wording import join
from gitops_accel.pipeline.changes.change import check_change
from gitops_accel.pipeline.checking.blame import fatal
from gitops_accel.pipeline.checking.crds import read_crds
from gitops_accel.pipeline.checking.severity import regrade, unknown_rules
from gitops_accel.pipeline.checking.tidying import tidy
from gitops_accel.pipeline.checking.validate import Verdict, validate_sources
from gitops_accel.pipeline.modelling.model import Model, Target, load_target
from gitops_accel.source.discovery import read_paths
from gitops_accel.source.document import Source, Unreadable, has_suppression, read_file
from gitops_accel.source.parallel import in_parallel
from gitops_accel.source.paths import absolute, absolutes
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


def validate(
    paths: Sequence[str],
    flags: Target,
    config: Config = NO_CONFIG,
    crd_paths: Sequence[str] = (),
    rewrite_baseline: bool = False,
) -> Verdict:
    """Files alone, or no path at all, are a change: see `check_change`."""
    crds = read_crds(crd_paths, "--crds") if crd_paths else read_crds(config.crds, "the config's crds entry")
    fleet = _Fleet(flags, config, crds)
    named = frozenset(absolutes(paths))
    changed = fleet.described_in(named)
    rechecked = frozenset(path for member in changed for path in member.paths)
    read, unreadable = read_paths(paths, config.excludes, sorted(map(os.path.relpath, rechecked)))
    sources = [source for source in read if not fleet.skips(source.path) and not _is_baseline(source)]
    if all(map(os.path.isfile, paths)):
        verdicts = _check_files(fleet, sources, unreadable, rechecked)
    else:
        verdicts = [fleet.check(sources, unreadable=unreadable)]
    is_whole = config.path and is_under(os.path.dirname(config.path), named)
    of_settings = _check_settings(fleet, changed, sources if is_whole else None)
    verdict = _merged([of_settings, *verdicts], len(sources))
    # To find no object is no mistake where the inputs were all settings, or all excluded.
    is_all_skipped = not sources and bool(read or config.exclude or not paths)
    compiled = [path for member in changed if member.spec for path in (member.spec, *member.overlays)]
    if rewrite_baseline or _may_accept(verdict, sources, compiled, config):
        from gitops_accel.pipeline.checking.accepting import accept
        from gitops_accel.pipeline.checking.reach import Reach

        is_as_configured = not _overrides(config, flags, crd_paths)
        reach = Reach(paths, sources, compiled, verdict, config, fleet.has_model, fleet.lost_a_model, is_as_configured)
        verdict = accept(verdict, reach, config, rewrite_baseline)
    found_nothing = verdict.found_nothing and not (changed or is_all_skipped)
    verdict = verdict._replace(findings=regrade(verdict.findings, config), found_nothing=found_nothing)
    return _with_safe_fixes(verdict, paths, config)


def _check_files(
    fleet: "_Fleet", sources: Sequence[Source], unreadable: Sequence[Unreadable], rechecked: frozenset[str]
) -> list[Verdict]:
    """`rechecked` are the paths of the changed clusters. Those are checked whole, and the rest as a change."""
    whole = [source for source in sources if is_under(source.path, rechecked)]
    others = [source for source in sources if not is_under(source.path, rechecked)]
    verdicts = [check_change(others, fleet.check, fleet.skips, fleet.config.sums_devices)]
    if whole or unreadable:
        verdicts.append(fleet.check(whole, unreadable=unreadable))
    return verdicts


def _check_settings(fleet: "_Fleet", changed: Sequence[Member], repository: Sequence[Source] | None) -> Verdict:
    """The faults of the config and of the models, so this comes after the checks that load those."""
    of_models = fleet.model_findings(changed)
    findings = [*fleet.config.findings, *unknown_rules(fleet.config), *of_models]
    findings += fleet.policy_findings(changed, repository)
    return Verdict(findings, found_nothing=True, blame=fatal(of_models))


def _overrides(config: Config, flags: Target, crd_paths: Sequence[str]) -> bool:
    """Whether flags replace the config's clusters or CRDs."""
    return bool((config.clusters and (flags.spec or flags.nodes or flags.kubernetes)) or (config.crds and crd_paths))


def _with_safe_fixes(verdict: Verdict, paths: Sequence[str], config: Config) -> Verdict:
    if not any(item.fix for item in verdict.findings):
        return verdict
    from gitops_accel.pipeline.checking.fix_plan import screened

    return screened(verdict, paths, config.excludes)


def _is_baseline(source: Source) -> bool:
    return any(BASELINE_KEY in document for document in source.documents[:1])


def _may_accept(verdict: Verdict, sources: Sequence[Source], compiled: Sequence[str], config: Config) -> bool:
    """A cheap test, so that a run with no suppression and no baseline does not load their code."""
    if config.baseline or config.suppressions or any(mentions_suppression(source.text) for source in sources):
        return True
    if any(blame.subject and blame.subject.annotation for blame in verdict.blame):
        return True
    if config.severity and any(blame.state == "held" for blame in verdict.blame):
        return True
    others = {*compiled, *(item.span.path for item in verdict.findings)} - {source.path for source in sources}
    return any(map(has_suppression, others))


class _Fleet:
    """The clusters of a run. One that flags describe has no name, holds every file, and replaces the config's."""

    def __init__(self, flags: Target, config: Config, crds: Sequence[KubeObject]) -> None:
        self.flags, self.config, self.crds = flags, config, crds
        self._settings = {absolute(path) for path in (config.path, flags.nodes, *flags.overlays) if path}
        self.members = config.clusters
        self._described = self._settings.union(*(member.inputs for member in config.clusters))
        self._models: dict[str, tuple[Model | None, list[Finding]]] = {}
        # A check may run in a copy of the repository, and the config's paths are in the original.
        self._folder = os.getcwd()
        if flags.spec or flags.nodes:
            self.members = [Member("", frozenset({os.sep}), flags.spec, flags.overlays, flags.nodes, None, flags.tree)]
            self._described -= {absolute(flags.spec)} if flags.spec else set()
            self._model(self.members[0])
        trees = {member.name: absolute(member.output) for member in self.members if member.output}
        self._foreign = {member.name: _foreign_trees(member, trees) for member in self.members}

    def _holds(self, member: Member, path: str) -> bool:
        foreign = self._foreign[member.name]
        return is_under(path, member.paths) and not (foreign and is_under(path, foreign))

    def described_in(self, named: frozenset[str]) -> list[Member]:
        """The config's clusters that have a spec, an overlay, a node list or the config itself under these paths."""
        if self.config.baseline and absolute(self.config.baseline) in named:
            # An entry that it has lost may be of any file.
            return [member for member in self.members if member.name]
        return [
            member
            for member in self.members
            if member.name and any(is_under(path, named) for path in member.inputs | self._settings)
        ]

    def skips(self, path: str) -> bool:
        return bool(self._described and absolute(path) in self._described) or self.config.excludes(path)

    @property
    def lost_a_model(self) -> bool:
        return any(errors for _, errors in self._models.values())

    def has_model(self, path: str) -> bool:
        """Whether the file was checked against a cluster model, and against each that it should have been."""
        mine = [member for member in self.members if member.inputs and self._holds(member, path)]
        return bool(mine) and all(member.name in self._models and self._model(member) for member in mine)

    def _model(self, member: Member) -> Model | None:
        if member.name not in self._models:
            load = partial(load_target, member_target(member, self.flags))
            self._models[member.name] = surviving(load, self._home(member), lambda crash: (None, crash))
        return self._models[member.name][0]

    def _home(self, member: Member) -> str:
        """The file that stands for a cluster."""
        return member.spec or member.nodes or self.config.path or "."

    def _config_for(self, member: Member) -> Config:
        if not self.config.policy:
            return self.config
        from gitops_accel.pipeline.checking.policy import cluster_of

        return self.config._replace(cluster=member.name or cluster_of(self.flags, self.config))

    def policy_findings(self, changed: Sequence[Member], repository: Sequence[Source] | None) -> list[Finding]:
        """A pool that leaves one cluster may still be in another, so a change loads every model."""
        if not self.config.policy:
            return []
        from gitops_accel.pipeline.checking.policy import policy_mistakes

        members = [member for member in self.members if changed or member.name in self._models]
        models = {member.name: self._model(member) for member in members}
        return list(policy_mistakes(self.config.policy, self.config, models, repository))

    def model_findings(self, changed: Sequence[Member]) -> list[Finding]:
        """The faults of each model that was used, and what `generate` would say of each changed spec."""
        jobs = [partial(_spec_findings, item.spec, item) for item in changed if self._model(item) and item.spec]
        found = [*(errors for _, errors in self._models.values()), *in_parallel(jobs, "clusters")]
        return [item for findings in found for item in findings]

    def check(
        self, sources: Sequence[Source], left_out: frozenset[str] = frozenset(), unreadable: Sequence[Unreadable] = ()
    ) -> Verdict:
        run = partial(validate_sources, config=self.config, crds=self.crds, left_out=left_out)
        jobs: dict[str, Callable[[], Verdict]] = {}
        owners: dict[str, list[str]] = {}
        for member in self.members:
            if mine := [item for item in sources if self._holds(member, os.path.join(self._folder, item.path))]:
                version, config = self.flags.kubernetes or member.kubernetes, self._config_for(member)
                job = partial(run, mine, self._model(member), version, config=config)
                jobs[member.name] = partial(surviving, job, self._home(member), Verdict)
            for source in mine:
                owners.setdefault(source.path, []).append(member.name)
        verdicts = in_parallel(list(jobs.values()), "clusters")
        if len(jobs) > 1 and any(item.fix for verdict in verdicts for item in verdict.findings):
            from gitops_accel.pipeline.checking.fix_plan import agreed

            verdicts = agreed(verdicts)
        findings = _naming_clusters(dict(zip(jobs, verdicts, strict=True)), owners)
        rest = [source for source in sources if source.path not in owners]
        loose = run(rest, None, self.flags.kubernetes, unreadable=unreadable)
        loose = loose._replace(findings=[*findings, *loose.findings])
        return _merged([*(verdict._replace(findings=[]) for verdict in verdicts), loose], len(sources))


def _foreign_trees(member: Member, trees: Mapping[str, str]) -> frozenset[str]:
    """The folders generated for other clusters, but for those in which it has a path or its own tree."""
    own = [*member.paths, trees[member.name]] if member.name in trees else member.paths
    return frozenset(tree for tree in trees.values() if not any(is_under(path, frozenset({tree})) for path in own))


def _naming_clusters(verdicts: Mapping[str, Verdict], owners: Mapping[str, Sequence[str]]) -> list[Finding]:
    """Each finding once. One that holds for only some of its file's `owners` names them."""
    holders: dict[Finding, list[str]] = {}
    for name, verdict in verdicts.items():
        for item in verdict.findings:
            holders.setdefault(item, []).append(name)
    return [
        item._replace(details=(*item.details, ("clusters", join(names))))
        if len(names) < len(owners.get(item.span.path, ()))
        else item
        for item, names in holders.items()
    ]


def _spec_findings(spec: str, member: Member) -> list[Finding]:
    return surviving(partial(_compiled, spec, member), spec, list)


def _compiled(spec: str, member: Member) -> list[Finding]:
    from gitops_accel.pipeline.compiling.generate import check_spec_file

    return check_spec_file(read_file(spec), [read_file(path) for path in member.overlays], member.output)


def _merged(verdicts: Sequence[Verdict], files: int) -> Verdict:
    return Verdict(
        findings=tidy(item for verdict in verdicts for item in verdict.findings),
        files=files,
        objects_by_file={path: count for verdict in verdicts for path, count in verdict.objects_by_file.items()},
        unchecked=sorted({entry for verdict in verdicts for entry in verdict.unchecked}),
        found_nothing=all(verdict.found_nothing for verdict in verdicts),
        is_partial=any(verdict.is_partial for verdict in verdicts),
        blame=[blame for verdict in verdicts for blame in verdict.blame],
    )
