"""Validation as the config asks for it: each file against each cluster that it belongs to."""

import os
from collections.abc import Sequence

from gitops_accel.core.finding import Finding, InputError
from gitops_accel.core.wording import join
from gitops_accel.pipeline.crds import read_crds
from gitops_accel.pipeline.engine import tidy
from gitops_accel.pipeline.model import Target, load_target
from gitops_accel.pipeline.related import related_sources
from gitops_accel.pipeline.severity import regrade, unknown_rules
from gitops_accel.pipeline.validate import Verdict, validate_sources
from gitops_accel.source.discovery import read_paths
from gitops_accel.source.document import Source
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
    return Target(member.spec, member.overlays, member.nodes, version, flags.tolerates_requested)


def validate(paths: Sequence[str], flags: Target, config: Config = NO_CONFIG, crd_paths: Sequence[str] = ()) -> Verdict:
    own = {os.path.abspath(path) for path in (config.path, flags.nodes, *flags.overlays) if path}
    described = own.union(*(member.inputs for member in config.clusters))
    if flags.spec or flags.nodes:
        everything = Member("", frozenset({os.sep}), flags.spec, flags.overlays, flags.nodes, None, None)
        members: Sequence[Member] = [everything]
        described -= {os.path.abspath(flags.spec)} if flags.spec else set()
    else:
        members = config.clusters
    named = frozenset(map(os.path.abspath, paths))
    changed = [m for m in config.clusters if m in members and any(is_under(p, named) for p in m.inputs | own)]
    rechecked = sorted({os.path.relpath(path) for member in changed for path in member.paths})
    sources, unreadable = read_paths(paths, lambda path: is_under(path, config.exclude), rechecked)
    count = len(sources)
    sources = [source for source in sources if os.path.abspath(source.path) not in described]
    related: list[Source] = []
    if not changed and all(map(os.path.isfile, paths)):
        related = related_sources(sources, lambda path: path in described or is_under(path, config.exclude))
    crds = read_crds(crd_paths or config.crds)
    findings = [*config.findings, *unknown_rules(config)]
    verdicts = []
    holders: dict[Finding, list[str]] = {}
    owners: dict[str, list[str]] = {}
    for member in members:
        mine = [source for source in sources if is_under(source.path, member.paths)]
        if not mine and member not in changed and member.name:
            continue
        model, errors = load_target(member_target(member, flags))
        findings += errors
        if model and member.spec and member in changed:
            from gitops_accel.pipeline.generate import compile_spec

            findings += compile_spec(member.spec, member.overlays, f"{member.spec} (generated)").findings
        beside = [source for source in related if is_under(source.path, member.paths)]
        verdict = validate_sources([*mine, *beside], model, flags.kubernetes or member.kubernetes, config, crds)
        verdicts.append(_about(verdict, mine) if beside else verdict)
        for source in mine:
            owners.setdefault(source.path, []).append(member.name)
        for item in verdicts[-1].findings:
            holders.setdefault(item, []).append(member.name)
    rest: list[Source] = [source for source in sources if source.path not in owners]
    beside = related if rest else []
    loose = validate_sources([*rest, *beside], None, flags.kubernetes, config, crds, unreadable)
    loose = _about(loose, rest) if beside else loose
    for item, names in holders.items():
        if len(names) < len(owners.get(item.span.path, ())):
            item = item._replace(details=(*item.details, ("clusters", join(names))))
        findings.append(item)
    first = verdicts[0] if len(verdicts) == 1 else loose
    verdicts.append(loose)
    return Verdict(
        findings=regrade(tidy([*findings, *loose.findings]), config),
        files=len(sources),
        objects=sum(verdict.objects for verdict in verdicts),
        unchecked=sorted({entry for verdict in verdicts for entry in verdict.unchecked}),
        found_nothing=not changed
        and (bool(sources) or not (count or config.exclude))
        and all(verdict.found_nothing for verdict in verdicts),
        model=first.model,
        placements=first.placements,
    )


def _about(verdict: Verdict, sources: Sequence[Source]) -> Verdict:
    """Without what was found in files that were read only as context."""
    paths = {os.path.abspath(source.path) for source in sources}
    return verdict._replace(
        findings=[item for item in verdict.findings if os.path.abspath(item.span.path) in paths],
        unchecked=[entry for entry in verdict.unchecked if os.path.abspath(entry.path) in paths],
    )
